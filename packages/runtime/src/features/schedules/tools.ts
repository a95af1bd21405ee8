import { createScheduleTools } from "@lyra/local-services";
import type { Tool } from "@lyra/tool-schemas";
import type { Kernel } from "../../kernel/kernel.ts";
import { openService } from "../../service/service.ts";
import { openSchedules } from "./store.ts";

export function scheduleTools(kernel: Kernel): Tool[] {
  const changed = async (): Promise<void> => void (await openService(kernel).start());
  return createScheduleTools({ store: openSchedules(kernel), workspace: kernel.places().workspace, changed });
}
