import { createSubAgentTools } from "@lyra/agent-core";
import { standingInstructions } from "../../kernel/instructions.ts";
import type { BuiltInFeature } from "../../kernel/kernel.ts";
import { openModel } from "../../kernel/models/models.ts";

export const agents: BuiltInFeature = {
  name: "agents",
  families: (kernel) => [
    {
      name: "agents",
      summary: "hand tasks to sub-agents",
      tools: () =>
        createSubAgentTools({
          gate: kernel.gate,
          tellsDate: true,
          model: async ({ conversation = "" }) => kernel.running.get(conversation) ?? openModel(kernel),
          instructions: () => standingInstructions(kernel)(),
        }),
    },
  ],
};
