// Runs one script in pi-codemode, with plain `fs` tools, and prints its value and the time from before the import.
import fs from "node:fs/promises";

const [entry, code] = process.argv.slice(2);
const began = performance.now();
const { CodemodeSandbox } = await import(entry);
const sandbox = new CodemodeSandbox({
  tools: [
    { name: "read_file", execute: ({ path }) => fs.readFile(path, "utf8") },
    { name: "rename_move", execute: ({ from, to }) => fs.rename(from, to) },
  ],
});
const { ok, value, error } = await sandbox.execute(code);
if (!ok) throw new Error(error.message);
console.log(JSON.stringify({ value, time: performance.now() - began }));
await sandbox.close();
