import { LyraError, say } from "@lyra/tool-schemas";
import { diagnose, type Finding } from "../kernel/finding.ts";
import type { Kernel } from "../kernel/kernel.ts";
import { openService } from "./service.ts";

export async function serviceFinding(kernel: Kernel): Promise<Finding> {
  const finding = await diagnose("Background service", async () => {
    const { running, needed, installed, server_error } = await openService(kernel).status();
    if (!needed) return say`not needed: there are no schedules, and automatic backup and the mini server are off`;
    if (!running)
      throw new LyraError(
        "failed",
        say`It is not running, so schedules, automatic backup and the mini server are not.`,
        { next: { topic: "start-service" } },
      );
    if (server_error) throw new Error(server_error);
    if (kernel.places().termux && !installed)
      throw new LyraError("failed", say`It will not come back if Android kills it.`, {
        next: { topic: "install-service" },
      });
    return say`running`;
  });
  return finding.status === "ok" ? finding : { ...finding, status: "warn" };
}
