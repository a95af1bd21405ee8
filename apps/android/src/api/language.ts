import * as z from "zod";
import { type AppHost, procedure } from "./procedure.ts";

export function languageApi({ owner }: AppHost) {
  return {
    // Notifications follow the page that was last opened.
    "language/set": procedure({ language: z.enum(["en", "zh"]) }, async ({ language }) =>
      owner.setPhrases(language === "zh" ? (await import("../../web/text/zh/server.ts")).CHINESE : undefined),
    ),
  };
}
