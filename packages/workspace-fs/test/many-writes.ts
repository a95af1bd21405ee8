// Replaces one file again and again: WORKSPACE HISTORY NAME TIMES
import { createGate } from "@lyra/approval-audit";
import { createFileTools, createUndoJournal } from "../src/index.ts";

const [workspace, folder, path, times] = process.argv.slice(2);
const tools = createFileTools({ workspace: workspace!, undo: createUndoJournal({ folder: folder! }) });
const gate = createGate({ tools, approve: () => true });
for (let count = 1; count <= Number(times); count++) {
  const { ok, error } = await gate.call("write_file", { path, content: `${count}` });
  if (!ok) throw new Error(error);
}
