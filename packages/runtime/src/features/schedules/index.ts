import type { BuiltInFeature } from "../../kernel/kernel.ts";
import { accountRemoved, profileRemoved, profileRenamed } from "./references.ts";

export const schedules: BuiltInFeature = {
  name: "schedules",
  backgroundSource: "schedule",
  backup: async (kernel) => (await import("./backup.ts")).scheduleSection(kernel),
  profileRenamed,
  profileRemoved,
  accountRemoved,
  families: (kernel) => [
    {
      name: "schedule",
      summary: "run tasks later, regularly or on an event",
      tools: async () => (await import("./tools.ts")).scheduleTools(kernel),
    },
  ],
  demand: async (kernel) =>
    kernel.database().get("SELECT 1 FROM schedules")
      ? (await import("./demand.ts")).scheduleDemand(kernel)
      : { needed: false },
  worker: async (...given) => (await import("./worker.ts")).runSchedules(...given),
};
