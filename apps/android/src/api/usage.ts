import * as z from "zod";
import { type AppHost, procedure } from "./procedure.ts";

export function usageApi({ lyra }: AppHost) {
  return {
    "usage/report": procedure(
      { by: z.enum(["day", "model", "conversation"]), days: z.int().min(1).optional() },
      (query) => lyra.usage(query),
    ),
    "usage/conversation": procedure({ id: z.string() }, async ({ id }) =>
      (await lyra.usage({ by: "conversation" })).rows.find(({ key }) => key === id),
    ),
  };
}
