import { messageOf } from "@lyra/platform";
import type { Kernel } from "../../kernel/kernel.ts";
import { dueTime } from "./automatic-state.ts";
import { finishImport, isAbandoned } from "./import-queue.ts";

/** Ends an import that a kill cut short, and makes the automatic backup if its time has come. Never throws. */
export async function runDueBackupWork(kernel: Kernel, signal: AbortSignal, automatic: boolean): Promise<void> {
  try {
    if (isAbandoned(kernel)) await kernel.awake.during(() => finishImport(kernel, signal));
  } catch (error) {
    process.stderr.write(`${messageOf(error)}\n`);
  }
  try {
    if (automatic && (dueTime(kernel) ?? Infinity) <= Date.now())
      await (await import("./automatic-run.ts")).runAutomatic(kernel, signal);
  } catch (error) {
    process.stderr.write(`${messageOf(error)}\n`);
  }
}
