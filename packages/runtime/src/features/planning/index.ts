import { createPlanningTools } from "@lyra/agent-core";
import type { BuiltInFeature } from "../../kernel/kernel.ts";

export const planning: BuiltInFeature = {
  name: "planning",
  families: ({ gate }) => [
    {
      name: "planning",
      summary: "TODO list, questions, time",
      everyday: true,
      tools: () => createPlanningTools({ gate }),
    },
  ],
};
