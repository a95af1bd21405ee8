import { createSubAgentTools } from "@lyra/agent-core";
import { standingInstructions } from "../../kernel/instructions.ts";
import type { BuiltInFeature } from "../../kernel/kernel.ts";
import { modelFor } from "../../kernel/models/run-model.ts";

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
          model: (context) => modelFor(kernel, context),
          instructions: () => standingInstructions(kernel)(),
        }),
    },
  ],
};
