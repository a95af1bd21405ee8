// A background job outlives Lyra, so a small process of its own bounds its output and records its exit code.
// This is its program. It ships as the text in supervisor-source.ts, which no bundler can lose or rewrite.
import { createCleaner } from "../output/cleaner.ts";
import { openLog } from "../output/log.ts";
import { followSpool } from "../process/spool.ts";
import { type Launch, startProcess } from "../process/start.ts";

export interface SupervisorTask {
  launch: Launch;
  outputFile: string;
  exitFile: string;
}

/** The one line that the supervisor prints. */
export interface SupervisorReport {
  began: boolean;
  pid?: number;
  notices: string;
}

async function supervise(): Promise<void> {
  const fs = process.getBuiltinModule("node:fs");
  process.title = "lyra-job";
  const input = await process.getBuiltinModule("node:stream/consumers").json(process.stdin);
  const { launch, outputFile, exitFile } = input as SupervisorTask;
  const log = openLog(outputFile);
  const cleaners = { stdout: createCleaner(), stderr: createCleaner() };
  let timer: NodeJS.Timeout | undefined;

  function flush(): void {
    clearTimeout(timer);
    timer = undefined;
    log.flush(cleaners.stdout.unfinished() + cleaners.stderr.unfinished());
  }
  function receive(stream: keyof typeof cleaners, bytes: Buffer): void {
    log.write(cleaners[stream].push(bytes));
    timer ??= setTimeout(flush, 500);
  }

  const started = startProcess(launch, receive, followSpool);
  const report: SupervisorReport = { began: await started.began, pid: started.pid, notices: started.notices() };
  // Lyra may be gone already.
  process.stdout.on("error", () => {}).write(`${JSON.stringify(report)}\n`);
  const exitCode = await started.exited;
  flush();
  if (report.began) fs.writeFileSync(exitFile, String(exitCode));
  await started.closed;
  started.release();
  clearTimeout(timer);
  log.write(cleaners.stdout.end() + cleaners.stderr.end());
  log.close();
}

void supervise();
