import * as z from "zod";
import type { ToolSchema } from "../tool.ts";

// Starting them is safe, yet it has no `maxRisk`: each call that they make is judged by itself, and may be any call.
export const runSubAgents = {
  family: "agents",
  name: "run_sub_agents",
  description:
    "Hand independent tasks to sub-agents and get their reports. Each has your tools but sees only its task, so give it every detail.",
  input: z.strictObject({
    tasks: z
      .array(z.strictObject({ task: z.string().min(1), read_only: z.boolean().optional() }))
      .min(1)
      .max(8),
  }),
} satisfies ToolSchema;
