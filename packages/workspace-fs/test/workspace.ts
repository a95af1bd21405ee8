import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { createGate } from "@lyra/approval-audit";
import { defineTool } from "@lyra/tool-schemas";
import { scratch } from "../../../test/scratch.ts";
import { onFuse, storageScratch } from "../../../test/shared-storage.ts";
import {
  createFileTools,
  createGlobalTools,
  createUndoJournal,
  createWatcher,
  type GlobalToolsOptions,
} from "../src/index.ts";

type Options = Partial<GlobalToolsOptions> & { maxBytes?: number };

/** A workspace inside shared storage, behind a gate that says yes and keeps what it was asked. */
export function workspace(files: Record<string, string | Uint8Array> = {}, options: Options = {}) {
  const top = storageScratch(
    Object.fromEntries(Object.entries(files).map(([name, data]) => [`storage/Lyra/${name}`, data])),
  );
  const [storage, root, history] = [`${top}/storage`, `${top}/storage/Lyra`, `${onFuse ? scratch() : top}/undo`];
  fs.mkdirSync(root, { recursive: true });
  const at = (name: string) => path.resolve(root, name);
  const heard: string[] = [];
  const onChange = (paths: string[]) => void heard.push(...paths);
  const journal = createUndoJournal({ folder: history, maxBytes: options.maxBytes, workspace: () => root, onChange });
  const shared = { exclude: options.exclude?.map(at), undo: journal };
  const undo = defineTool({ name: "undo", family: "undo", description: "", input: {} }, journal.plan);
  const watcher = createWatcher({ workspace: root, storage: { root: storage }, ...shared });
  const tools = [
    ...createFileTools({ workspace: root, ...shared }),
    ...createGlobalTools({ root: storage, ...options, ...shared }),
    undo,
    // A real shell, watched as `run_command` is.
    defineTool({ name: "sh", family: "sh", description: "", input: {} }, async (args: any, context) => {
      const { script, paths = [], background, reach } = args;
      const watch = await watcher.plan({ paths: [root, ...paths], mayMoveIn: false, background, ...reach }, context);
      async function run() {
        const finish = await watch.start(`Run ${script}`, context);
        spawnSync("sh", ["-c", script], { cwd: root });
        await args.meanwhile?.();
        const { changes, note = "" } = await finish(() => args.jobs ?? []);
        return { content: note, file_changes: changes };
      }
      const preview = { kind: "command" as const, text: script, note: String(watch.note) };
      const risk = watch.irreversible ? ("destructive" as const) : ("changes" as const);
      return { risk, summary: String(watch.warning ?? ""), effects: [], preview, run };
    }),
    defineTool({ name: "redo", family: "undo", description: "", input: {} }, journal.planRedo),
  ];
  const asked: any[] = [];
  const gate = createGate({ tools, approve: (request) => asked.push(request) > 0 });
  const call = (tool: string, args: object = {}, more: object = {}): Promise<any> => gate.call(tool, args, more);
  return {
    top,
    storage,
    root,
    history,
    journal,
    asked,
    heard,
    at,
    call,
    /** `ok`, or the error code. */
    outcome: async (tool: string, args?: object, more?: object) => (await call(tool, args, more)).error_code ?? "ok",
    text: (name: string) => fs.readFileSync(at(name), "utf8"),
    bytes: (name: string) => fs.readFileSync(at(name)),
    put: (name: string, data: string) => fs.writeFileSync(at(name), data),
    tree: () => snapshot(root),
    /** All of shared storage, with modes and times. */
    exact: () => exactly(storage),
  };
}

/** All that a folder holds, with file contents as Latin-1. */
export function snapshot(folder: string, prefix = ""): Record<string, string> {
  const entries = fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const [file, name] = [path.join(folder, entry.name), prefix + entry.name];
    if (entry.isDirectory()) return [[`${name}/`, ""], ...Object.entries(snapshot(file, `${name}/`))];
    return [[name, entry.isSymbolicLink() ? `-> ${fs.readlinkSync(file)}` : fs.readFileSync(file, "latin1")]];
  });
  return Object.fromEntries(entries);
}

function exactly(folder: string) {
  return Object.entries(snapshot(folder)).map(([name, content]) => {
    const stats = fs.lstatSync(path.join(folder, name));
    return `${name} ${stats.mode.toString(8)} ${stats.isFile() ? Math.round(stats.mtimeMs / 1000) : ""} ${content}`;
  });
}

export const hex = (digits: string) => Buffer.from(digits.replaceAll(" ", ""), "hex");
export const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le");
export const join = (...parts: (string | Buffer)[]) => Buffer.concat(parts.map((part) => Buffer.from(part)));
