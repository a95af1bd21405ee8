// The process in which files are parsed. parser.ts starts it, and ends it.
import { Worker } from "node:worker_threads";
import { JOBS, type Jobs } from "./parser/jobs.ts";
import { OUT_OF_MEMORY, Refusal, type Reply, type Request } from "./parser/protocol.ts";

// A thread of its own, so that it acts while a parser loops: on memory of every kind, and on a host that was killed.
const WATCHDOG = `
const { memory, host } = require("node:worker_threads").workerData;
setInterval(() => {
  const isOver = process.memoryUsage.rss() > memory;
  if (isOver) require("node:fs").writeSync(2, "${OUT_OF_MEMORY}");
  if (isOver || process.ppid !== host) process.kill(process.pid, "SIGKILL");
}, 25);`;

function failure(error: unknown): Reply {
  if (error instanceof Refusal) return { code: error.code, problem: error.message, detail: error.detail };
  if (/Invalid string length|allocation failed/i.test(String(error)))
    return { code: "too_large", problem: "holds more than fits in memory. Try a smaller part or copy." };
  const cause = (error instanceof Error ? error.message : String(error)).split(/\. |\n/)[0]?.slice(0, 120);
  return { code: "failed", problem: `is damaged or cut short (${cause}). Get a whole copy.` };
}

// Without a channel it was only imported.
if (process.send) {
  const workerData = { memory: Number(process.argv[2]), host: process.ppid };
  new Worker(WATCHDOG, { eval: true, execArgv: [], workerData }).unref();
  // Ctrl-C reaches the whole group, and is the host's to act on.
  process.on("SIGINT", () => {});
  process.on("uncaughtException", (error) => process.send?.(failure(error)));
  process.on("disconnect", () => process.exit());
  process.on("message", async ({ job, input }: Request) => {
    process.send?.({ value: await JOBS[job as keyof Jobs](input as never) });
  });
}
