import type { BuiltInFeature } from "../../kernel/kernel.ts";

export const usage: BuiltInFeature = {
  name: "usage",
  backup: async (kernel) => (await import("./backup.ts")).usageSection(kernel),
  replied({ database }, { conversation, model, baseUrl, usage: { input, output, cached } }) {
    // An address can hold a key, and only its host decides a price.
    const host = URL.parse(baseUrl)?.host ?? "";
    database().run(
      `INSERT INTO usage VALUES (?1, date('now', 'localtime'), ?2, ?3, 1, ?4, ?5, ?6) ON CONFLICT DO UPDATE SET
       replies = replies + 1, input = input + ?4, output = output + ?5, cached = cached + ?6`,
      ...[conversation, model, host, Math.round(input), Math.round(output), Math.round(cached)],
    );
  },
};
