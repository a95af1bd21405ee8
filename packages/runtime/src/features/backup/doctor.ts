import { formatLocalTime, hint } from "@lyra/tool-schemas/internal";
import { type Finding, trial } from "../../kernel/finding.ts";
import type { Kernel } from "../../kernel/kernel.ts";
import { isAbandoned } from "./arrival.ts";
import { automaticStatus } from "./automatic.ts";
import { dueTime } from "./automatic-state.ts";

// A phone that sleeps makes it late by this much without any fault.
const LATE_MS = 24 * 3_600_000;

export async function* backupFindings(kernel: Kernel): AsyncGenerator<Finding> {
  const finding = await trial("Backup", () => {
    if (isAbandoned(kernel))
      throw new Error(
        `An import was cut short. The background service stores its other conversations.${hint("start-service")}`,
      );
    const { settings, last_success: last, failure } = automaticStatus(kernel);
    if (!settings) return `Automatic backup is off.${hint("set-up-backups")}`;
    const success = last
      ? `The last success was at ${formatLocalTime(new Date(last.time))}: ${last.path}`
      : "None has been made yet.";
    if (failure) throw new Error(`The last automatic backup failed: ${failure.message} ${success}`);
    if ((dueTime(kernel) ?? Infinity) < Date.now() - LATE_MS)
      throw new Error(`Automatic backup is overdue. ${success}`);
    return success;
  });
  yield finding.status === "ok" ? finding : { ...finding, status: "warn" };
}
