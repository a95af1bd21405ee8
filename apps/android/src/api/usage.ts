import * as z from "zod";
import { type AppHost, procedure } from "./procedure.ts";

export function usageApi({ lyra }: AppHost) {
  return {
    "usage/report": procedure(
      { by: z.enum(["day", "model", "conversation"]), days: z.int().min(1).optional() },
      (query) => lyra.usage(query),
    ),
    "usage/cap": procedure({}, async () => ({
      dollars: lyra.settings.read().dailyDollars,
      today: (await lyra.usage({ days: 1 })).total,
    })),
    "usage/set-cap": procedure({ dollars: z.number().positive().optional() }, ({ dollars }) =>
      lyra.settings.set("dailyDollars", dollars),
    ),
    "usage/conversation": procedure({ id: z.string() }, async ({ id }) =>
      (await lyra.usage({ by: "conversation" })).rows.find(({ key }) => key === id),
    ),
  };
}
