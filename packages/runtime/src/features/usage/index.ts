import { say } from "@lyra/tool-schemas";
import type { BuiltInFeature } from "../../kernel/kernel.ts";

export const usage: BuiltInFeature = {
  name: "usage",
  backup: async (kernel) => (await import("./backup.ts")).usageSection(kernel),
  async beforeRequest(kernel, use, signal) {
    if (kernel.settings.read().dailyDollars) await (await import("./cap.ts")).keepWithinCap(kernel, use, signal);
  },
  replied(
    { database, settings },
    { run: { conversation }, onDevice, model, baseUrl, dollars, usage: { input, output, cached } },
  ) {
    // An address can hold a key, and only its host decides a price.
    const host = URL.parse(baseUrl)?.host ?? "";
    database().run(
      `INSERT INTO usage VALUES (?1, date('now', 'localtime'), ?2, ?3, 1, ?4, ?5, ?6, ?7, ?8) ON CONFLICT DO UPDATE SET
       replies = replies + 1, input = input + ?4, output = output + ?5, cached = cached + ?6,
       dollars = dollars + ?7, unpriced = unpriced + ?8`,
      ...[conversation, model, host, Math.round(input), Math.round(output), Math.round(cached)],
      ...[dollars ?? 0, dollars === undefined ? 1 : 0],
    );
    if (dollars !== undefined || onDevice || !settings.read().dailyDollars) return undefined;
    return say`The price of ${model} is not known, so its replies do not count towards the daily cap.`;
  },
};
