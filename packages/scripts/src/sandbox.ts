// This file stays beside script-worker.ts: the builds put both at the root of their folder.
import path from "node:path";
import { Worker } from "node:worker_threads";
import { clip, formatBytes, isObject } from "@lyra/platform";
import { ERROR_CODES, LyraError, say, spell, type Text, type ToolResult } from "@lyra/tool-schemas";
import { makeRoomFor } from "./garbage.ts";
import { type FromScript, SCRIPT_FILE, type Start, type Thrown, type ToScript } from "./protocol.ts";

const MEMORY_BYTES = 256 * 2 ** 20;
const WHAT_IT_HAS =
  "A script is a function's body, with only standard JavaScript, `input`, `console` and `await tools.NAME({…})`.";
const ITEMS_AT_ONCE = 2000;

type Result = Pick<ToolResult, "ok" | "content" | "error" | "error_code" | "error_detail">;

export interface SandboxRun {
  code: string;
  input?: unknown;
  checkOnly?: boolean;
  /** Ends the thread at once, and the run fails with its reason. */
  signal: AbortSignal;
  onStart?(): void;
  print?(text: string): void;
  /** `args` is JSON text. */
  call?(tool: string, args: string): Promise<Result>;
}

/** `problems` has, by the message of each call that failed, how it starts: the part that is for a person too. */
function errorOf({ name, message, stack = "", code }: Thrown, source: string, problems: Map<string, Text>): LyraError {
  if (/^out of memory/i.test(message) || (name === "InternalError" && /string too long/.test(message))) {
    const problem = say`The script ran out of memory (${formatBytes(MEMORY_BYTES)}), and changed nothing.`;
    return new LyraError("too_large", problem, { instruction: "Keep less at once: work through the data in parts." });
  }
  const lines = source.split("\n");
  const at = stack.indexOf(`${SCRIPT_FILE}:`);
  // An unclosed bracket is noticed only after the last line.
  const line = at < 0 ? 0 : Math.min(lines.length, Number.parseInt(stack.slice(at + SCRIPT_FILE.length + 1), 10));
  const cause = problems.get(message) ?? message;
  const advice = message.slice(spell(cause).length).trim();
  const what = name && name !== "Error" ? say`${name}: ${cause}` : cause;
  const problem = line
    ? say`The script failed at line ${line}, and changed nothing. ${what}\n${line} | ${clip(lines[line - 1]?.trim() ?? "", 160)}`
    : say`The script failed, and changed nothing. ${what}`;
  const lacks =
    name === "ReferenceError" && /\b(require|process|fetch|setTimeout|Buffer|fs|URL|module|[a-z]+_\w+)\b/.test(message);
  const isMisshapen = /\btools\.\w+\.\w+\(|^\s*(import|export)\b/.test(lines[line - 1] ?? "");
  const instruction =
    [advice, (lacks || isMisshapen) && WHAT_IT_HAS].map((line) => (line ? `\n${line}` : "")).join("") || undefined;
  // A call's code is kept, so that a no stays a no. But it is not run_script that is unknown.
  const known = code === "unknown_tool" || name === "SyntaxError" ? "bad_arguments" : code;
  return new LyraError(ERROR_CODES.find((each) => each === known) ?? "failed", problem, { instruction });
}

/** Models often put code in a Markdown fence. Its lines keep their numbers. */
const withoutFence = (code: string): string => code.replace(/^(\s*)```\w*(\s.*)```\s*$/s, "$1$2");

/** Long lists go in pieces: as one text, a large table would be held several times over on its way. */
function* messagesOf(id: number, { ok, content, error, error_code }: Result): Generator<ToScript> {
  let rest: unknown = ok ? content : { code: error_code, message: error };
  for (const [field, list] of isObject(rest) ? Object.entries(rest) : []) {
    if (!Array.isArray(list) || list.length <= ITEMS_AT_ONCE) continue;
    for (let at = 0; at < list.length; at += ITEMS_AT_ONCE)
      yield { type: "items", id, field, json: JSON.stringify(list.slice(at, at + ITEMS_AT_ONCE)) };
    rest = { ...(rest as object), [field]: [] };
  }
  yield { type: "reply", id, ok, json: JSON.stringify(rest) ?? "null" };
}

/** Runs code in a thread of its own, which sees nothing of the machine, and gives the JSON of what it returned. */
export async function runInSandbox({
  code,
  input,
  checkOnly,
  signal,
  onStart,
  print,
  call,
}: SandboxRun): Promise<string> {
  signal.throwIfAborted();
  const extension = path.extname(import.meta.filename);
  const workerData: Start = {
    code: withoutFence(code),
    input: JSON.stringify(input),
    memoryBytes: MEMORY_BYTES,
    checkOnly,
  };
  const worker = new Worker(path.join(import.meta.dirname, `script-worker${extension}`), {
    workerData,
    // The script's values lie in WebAssembly's memory, and the thread's own heap only passes text on.
    resourceLimits: { maxYoungGenerationSizeMb: 4 },
    execArgv: extension === ".ts" ? ["--conditions=lyra-source"] : [],
  });
  const { promise, resolve, reject } = Promise.withResolvers<string>();
  let hasEnded = false;
  /** Settles when the last call that was made has been answered. */
  let answered: Promise<void> = Promise.resolve();
  const problems = new Map<string, Text>();
  const untaken: (() => void)[] = [];

  /** All at once, so that a long list is freed before the script has built its own copy. */
  function messagesFor(id: number, result?: Result): ToScript[] {
    if (!result || hasEnded) return [];
    const { problem, next } = result.error_detail ?? {};
    if (problem && !next && result.error.startsWith(spell(problem))) problems.set(result.error, problem);
    return [...messagesOf(id, result)];
  }

  /** Answers go in the order of the calls, so that the same files give the same draft, also after a restart. */
  async function answer(id: number, tool: string, args: string): Promise<void> {
    makeRoomFor(args);
    const messages = await Promise.all([call?.(tool, args), answered]).then(([result]) => messagesFor(id, result));
    for (let message = messages.shift(); message; message = messages.shift()) {
      worker.postMessage(message);
      if (message.type !== "items") continue;
      makeRoomFor(message.json);
      await new Promise<void>((taken) => untaken.push(taken));
    }
  }

  worker.on("message", (message: FromScript) => {
    if (hasEnded) return;
    if (message.type === "started") onStart?.();
    else if (message.type === "took") untaken.shift()?.();
    else if (message.type === "print") print?.(message.text);
    else if (message.type === "call") answered = answer(message.id, message.tool, message.args).catch(reject);
    else {
      hasEnded = true;
      if (message.type === "returned") resolve(message.value);
      else reject(errorOf(message.error, code, problems));
    }
  });
  worker.on("error", reject);
  worker.on("exit", () => reject(new Error("The script's thread ended before the script did.")));
  const stop = (): void => reject(signal.reason);
  signal.addEventListener("abort", stop);
  try {
    return await promise;
  } finally {
    hasEnded = true;
    signal.removeEventListener("abort", stop);
    void worker.terminate();
  }
}
