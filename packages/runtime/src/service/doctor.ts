import { hint } from "@lyra/tool-schemas/internal";
import { type Finding, trial } from "../kernel/finding.ts";
import type { Kernel } from "../kernel/kernel.ts";
import { openService } from "./service.ts";

export async function serviceFinding(kernel: Kernel): Promise<Finding> {
  const finding = await trial("Background service", async () => {
    const { running, needed, installed, server_error } = await openService(kernel).status();
    if (!needed) return "not needed: there are no schedules, and automatic backup and the mini server are off";
    if (!running)
      throw new Error(`It is not running, so schedules and the mini server are not.${hint("start-service")}`);
    if (server_error) throw new Error(server_error);
    if (kernel.places().termux && !installed)
      throw new Error(`It will not come back if Android kills it.${hint("install-service")}`);
    return "running";
  });
  return finding.status === "ok" ? finding : { ...finding, status: "warn" };
}
