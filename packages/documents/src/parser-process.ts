// The process in which files are parsed. parser.ts starts it, and ends it.
import { Worker } from "node:worker_threads";
import { failure } from "./parser/failure.ts";
import { JOBS, type Jobs } from "./parser/jobs.ts";
import { readBytes, splitBytes, writeBytes } from "./parser/large-bytes.ts";
import { collectGarbage, setMemoryLimit } from "./parser/memory.ts";
import { OUT_OF_MEMORY, type Reply, type Request } from "./parser/protocol.ts";

// A thread of its own, so that it acts while a parser loops: on memory of every kind, and on a host that was killed.
const WATCHDOG = `
const { memory, host } = require("node:worker_threads").workerData;
setInterval(() => {
  const isOver = process.memoryUsage.rss() > memory[0];
  if (isOver) require("node:fs").writeSync(2, "${OUT_OF_MEMORY}");
  if (isOver || process.ppid !== host) process.kill(process.pid, "SIGKILL");
}, 25);`;

/** Garbage is collected once jobs have added this much. A collection takes longer than a small job does. */
const MOST_GROWTH = 8 << 20;

// Without a channel it was only imported.
if (process.send) {
  const memory = new Float64Array(new SharedArrayBuffer(8)).fill(Number(process.argv[2]));
  const workerData = { memory, host: process.ppid };
  new Worker(WATCHDOG, { eval: true, execArgv: [], workerData }).unref();
  // Ctrl-C reaches the whole group, and is the host's to act on.
  process.on("SIGINT", () => {});
  process.on("uncaughtException", (error) => process.send?.(failure(error)));
  process.on("disconnect", () => process.exit());
  let hasGrown = false;
  let collectedSize = 0;
  function collect(): void {
    collectGarbage();
    collectedSize = process.memoryUsage.rss();
  }
  process.on("message", async ({ job, input, piped, limit }: Request) => {
    memory[0] = limit;
    setMemoryLimit(limit);
    if (hasGrown || piped) collect();
    const whole = piped ? { ...(input as object), bytes: readBytes(piped) } : input;
    const { rest, bytes } = splitBytes(await JOBS[job as keyof Jobs](whole as never));
    hasGrown = process.memoryUsage.rss() - collectedSize > MOST_GROWTH;
    if (hasGrown) collect();
    const reply: Reply = { value: rest, piped: bytes?.length, held: process.memoryUsage.rss() };
    process.send?.(reply, () => bytes && writeBytes(bytes));
  });
}
