// The thread in which one script runs, inside QuickJS. This file stays at the root of src/, as it does in the builds.
import { parentPort, workerData } from "node:worker_threads";
import { readWasm } from "@lyra/platform/wasm";
import { EvalFlags, type JSValueHandle, QuickJS } from "quickjs-wasi";
import { makeRoomFor } from "./garbage.ts";
import { formatWithIntl, INTL_PRELUDE } from "./intl.ts";
import { PRELUDE } from "./prelude.ts";
import { type FromScript, LONGEST_OUTPUT, SCRIPT_FILE, type Start, type ToScript } from "./protocol.ts";

const post = (message: FromScript): void => parentPort?.postMessage(message);

/** For what the script cannot catch: a syntax error, or the end of its memory. */
function fail(error: unknown): void {
  const { name, message = String(error), stack } = Object(error);
  post({ type: "threw", error: { name, message, stack } });
}

async function start({ code, input, memoryBytes, checkOnly }: Start): Promise<void> {
  let guest: JSValueHandle | undefined;
  const vm = await QuickJS.create({
    wasm: readWasm("quickjs-wasi/quickjs.wasm", import.meta.filename),
    memoryLimit: memoryBytes,
    onUnhandledRejection: (promise: JSValueHandle, reason: JSValueHandle, isHandled: boolean) =>
      tell("noteRejection", promise, reason, flag(isHandled)),
  });
  // Each time WebAssembly's memory grows, V8 may collect all its garbage, and QuickJS would grow it 64 KB at a time.
  // Pages that are never written to take no memory.
  const heap = vm._getExports?.();
  heap?.wasm_free(heap.wasm_malloc(memoryBytes));
  const flag = (value: boolean): JSValueHandle => (value ? vm.getTrue() : vm.getFalse());

  function tell(name: string, ...values: JSValueHandle[]): void {
    guest?.getProp(name).consume((method) => vm.callFunction(method, vm.getUndefined(), ...values).dispose());
  }

  /** A function for the prelude, which passes only text. */
  function hostFunction(name: string, work: (...texts: string[]) => string | undefined): JSValueHandle {
    return vm.newFunction(name, (...values) => {
      const text = work(...values.map(String));
      return text === undefined ? vm.getUndefined() : vm.newString(text);
    });
  }

  function runToIdle(): void {
    vm.executePendingJobs();
    tell("idle");
  }

  let printed = 0;
  const send = hostFunction("send", (id, tool, args) => {
    makeRoomFor(args);
    post({ type: "call", id: Number(id), tool, args });
    return undefined;
  });
  const print = hostFunction("print", (text) => {
    if (printed <= LONGEST_OUTPUT) post({ type: "print", text: text.slice(0, LONGEST_OUTPUT + 1 - printed) });
    printed += text.length;
    return undefined;
  });
  const end = hostFunction("end", (ok, json) => {
    post(ok === "true" ? { type: "returned", value: json } : { type: "threw", error: JSON.parse(json) });
    return undefined;
  });

  // On the code's first line, so that its lines keep their numbers.
  const source = `(async function () {${code}\n})`;
  post({ type: "started" });
  if (checkOnly) {
    vm.evalCode(source, SCRIPT_FILE, EvalFlags.COMPILE_ONLY);
    return post({ type: "returned", value: "null" });
  }
  const none = vm.getUndefined();
  vm.callFunction(vm.evalCode(INTL_PRELUDE), none, hostFunction("intl", formatWithIntl));
  guest = vm.callFunction(vm.evalCode(PRELUDE), none, send, print, end, input ? vm.newString(input) : none);
  parentPort?.on("message", (message: ToScript) => {
    try {
      const id = vm.newNumber(message.id);
      const json = vm.newString(message.json);
      if (message.type === "reply") tell("settle", id, flag(message.ok), json);
      else vm.newString(message.field).consume((field) => tell("addItems", id, field, json));
      id.dispose();
      json.dispose();
      if (message.type === "items") post({ type: "took" });
      else runToIdle();
    } catch (error) {
      fail(error);
    }
  });
  tell("run", vm.evalCode(source, SCRIPT_FILE));
  runToIdle();
}

start(workerData).catch(fail);
