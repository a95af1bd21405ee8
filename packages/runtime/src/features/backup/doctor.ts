import { formatLocalTime } from "@lyra/platform";
import { hint, LyraError, say } from "@lyra/tool-schemas";
import { diagnose, type Finding } from "../../kernel/finding.ts";
import type { Kernel } from "../../kernel/kernel.ts";
import { automaticStatus } from "./automatic.ts";
import { dueTime } from "./automatic-state.ts";
import { isAbandoned } from "./import-queue.ts";

// A phone that sleeps makes it late by this much without any fault.
const LATE_MS = 24 * 3_600_000;

export async function* backupFindings(kernel: Kernel): AsyncGenerator<Finding> {
  const finding = await diagnose("Backup", () => {
    if (isAbandoned(kernel))
      throw new LyraError(
        "failed",
        say`An import was cut short. The background service stores its other conversations.`,
        { next: { topic: "start-service" } },
      );
    const { settings, last_success: last, failure } = automaticStatus(kernel);
    if (!settings) return say`Automatic backup is off.${hint("set-up-backups")}`;
    const success = last
      ? say`The last success was at ${formatLocalTime(new Date(last.time))}: ${last.path}`
      : say`None has been made yet.`;
    if (failure)
      throw new LyraError(
        "failed",
        say`The last automatic backup failed: ${failure.words ?? failure.message} ${success}`,
      );
    if ((dueTime(kernel) ?? Infinity) < Date.now() - LATE_MS)
      throw new LyraError("failed", say`Automatic backup is overdue. ${success}`);
    return success;
  });
  yield finding.status === "ok" ? finding : { ...finding, status: "warn" };
}
