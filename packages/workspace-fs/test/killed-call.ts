// Makes one call, and is killed just after its nth rename, while its script runs, or with a draft open: WORKSPACE HISTORY N ARGUMENTS
import { execSync } from "node:child_process";
import fs from "node:fs";
import { createGate } from "@lyra/approval-audit";
import { createFileTools, createUndoJournal, createWatcher, createWorkspaceAccess } from "../src/index.ts";

const [workspace = "", folder = "", nth, json = ""] = process.argv.slice(2);
const [args, undo] = [JSON.parse(json), createUndoJournal({ folder })];
if (args.script) {
  const context: any = { id: "killed", signal: new AbortController().signal };
  await (await createWatcher({ workspace, undo }).plan({ paths: [] }, context)).start("Run it", context);
  execSync(`${args.script}; kill -9 ${process.pid}`, { cwd: workspace });
}
if (args.draft) {
  const draft = await createWorkspaceAccess({ workspace, undo }).openDraft();
  const gate = createGate({ tools: createFileTools({ workspace, undo }) });
  await gate.call("write_file", { path: "big", content: "x".repeat(2 << 20) }, { draft });
  process.kill(process.pid, "SIGKILL");
}
let left = Number(nth);
const { renameSync } = fs;
fs.renameSync = (from, to) => {
  renameSync(from, to);
  if (left-- === 0) process.kill(process.pid, "SIGKILL");
};
if (args.undo) await (await undo.plan()).run();
else await createGate({ tools: createFileTools({ workspace, undo }), approve: () => true }).call("change_files", args);
