import { say } from "@lyra/tool-schemas";
import type { BuiltInFeature } from "../../kernel/kernel.ts";
import { record } from "./record.ts";

export const usage: BuiltInFeature = {
  name: "usage",
  backup: async (kernel) => (await import("./backup.ts")).usageSection(kernel),
  async beforeRequest(kernel, use, signal) {
    if (kernel.settings.read().dailyDollars) await (await import("./cap.ts")).keepWithinCap(kernel, use, signal);
  },
  replied(kernel, reply) {
    const { dollars, onDevice, model } = reply;
    record(kernel, reply);
    if (dollars !== undefined || onDevice || !kernel.settings.read().dailyDollars) return undefined;
    return say`The price of ${model} is not known, so its replies do not count towards the daily cap.`;
  },
};
