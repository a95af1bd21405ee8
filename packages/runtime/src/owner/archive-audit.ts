import { formatLocalTime } from "@lyra/platform";
import { type Plan, say, type ToolResult, worded } from "@lyra/tool-schemas";
import type { Kernel } from "../kernel/kernel.ts";
import { act, type OwnerContext } from "./act.ts";

/** Archiving is itself in the log, after the rows that it moves. */
export function archiveAudit(
  kernel: OwnerContext & Pick<Kernel, "audit" | "dataPath">,
  given: Date,
): Promise<ToolResult> {
  const before = new Date(Math.min(given.getTime(), Date.now()));
  const folder = kernel.dataPath("audit-archive");
  const plan = (): Plan =>
    worded({
      risk: "changes",
      summary: say`Archive the audit log up to ${formatLocalTime(before)}`,
      effects: [{ action: "archive", resource: folder }],
      run: async () => ({ content: { rows: kernel.audit.archive(before), folder } }),
    });
  return act(kernel, { name: "archive_audit", plan }, { before });
}
