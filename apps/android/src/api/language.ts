import * as z from "zod";
import { type AppHost, procedure } from "./procedure.ts";

async function chinese(): Promise<Record<string, string>> {
  const { CHINESE } = await import("../../web/text/zh/server.ts");
  const { toolNames } = await import("../../web/text/zh/tool-names.ts");
  return { ...CHINESE, ...toolNames };
}

export function languageApi({ owner }: AppHost) {
  return {
    // Notifications follow the page that was last opened.
    "language/set": procedure({ language: z.enum(["en", "zh"]) }, async ({ language }) =>
      owner.setPhrases(language === "zh" ? await chinese() : undefined),
    ),
  };
}
