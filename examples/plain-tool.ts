// An agent with its own prompt and one tool, from @lyra/agent-core alone.
import { createAgent, createModel, finalAnswer, plainTool } from "@lyra/agent-core";
import { confirm } from "./confirm.ts";

const lamp = plainTool({
  name: "set_lamp",
  description: "Turn the lamp on or off.",
  risk: "changes",
  input: { type: "object", properties: { on: { type: "boolean" } }, required: ["on"] },
  run: ({ on }) => console.log(on ? "(light)" : "(dark)"),
});

const { BASE_URL: baseUrl, API_KEY: apiKey, MODEL: model = "" } = process.env;
const agent = createAgent({
  model: createModel({ api: "openai-chat", baseUrl, apiKey, model }),
  system: "You look after a lamp.",
  tools: [lamp],
  planningTools: false,
  approve: confirm,
});

const { text, usage } = await finalAnswer(agent.run("Time for bed"));
console.log(`${text} (${usage.input + usage.output} tokens)`);
