// A background job outlives Lyra, so a small process of its own bounds its output and records its exit code.
// That process is made from the source of these functions, which leaves no script file for a bundler to lose.
import { createCleaner } from "../output/cleaner.ts";
import { openLog } from "../output/log.ts";
import { followSpool } from "../process/spool.ts";
import { type Launch, startProcess } from "../process/start.ts";

export interface Assignment {
  launch: Launch;
  outputFile: string;
  exitFile: string;
}

/** The one line that the supervisor prints. */
export interface Report {
  began: boolean;
  pid?: number;
  notices: string;
}

const parts = { createCleaner, openLog, followSpool, startProcess };

async function supervise(use: typeof parts): Promise<void> {
  const fs = process.getBuiltinModule("node:fs");
  process.title = "lyra-job";
  const input = await process.getBuiltinModule("node:stream/consumers").json(process.stdin);
  const { launch, outputFile, exitFile } = input as Assignment;
  const log = use.openLog(outputFile);
  const cleaners = { stdout: use.createCleaner(), stderr: use.createCleaner() };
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

  const started = use.startProcess(launch, receive, use.followSpool);
  const report: Report = { began: await started.began, pid: started.pid, notices: started.notices() };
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

/** A program for `node -e`, which reads an `Assignment` on its standard input. */
export function supervisorSource(): string {
  const fields = Object.entries(parts).map(([name, part]) => `${name}: ${part}`);
  // A bundler that keeps function names wraps inner functions in `__name`.
  return `const __name = (value) => value; (${supervise})({ ${fields.join(", ")} });`;
}
