// Replaces a.txt, and is killed at its nth change to the disk: WORKSPACE HISTORY N
import fs from "node:fs";
import path from "node:path";
import { createGate } from "@lyra/approval-audit";
import { createFileTools, createUndoJournal } from "../src/index.ts";

const [workspace, folder, nth] = process.argv.slice(2);
let left = Number(nth);
for (const name of ["writeFileSync", "renameSync"]) {
  const real = (fs as any)[name];
  (fs as any)[name] = (file: string, data: any, ...rest: unknown[]) => {
    if (left-- !== 0) return real(file, data, ...rest);
    if (name === "writeFileSync" && fs.existsSync(path.dirname(file)))
      real(file, data.slice(0, data.length / 2), ...rest);
    process.kill(process.pid, "SIGKILL");
  };
}
const tools = createFileTools({ workspace: workspace!, undo: createUndoJournal({ folder: folder! }) });
await createGate({ tools, approve: () => true }).call("write_file", { path: "a.txt", content: "new text" });
