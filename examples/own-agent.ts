// Lyra's agent, with the file tools and a tool that describes its own plan.
import { createAgent, createModel } from "@lyra/agent-core";
import { defineTool } from "@lyra/tool-schemas";
import { createFileTools } from "@lyra/workspace-fs";
import * as z from "zod";
import { confirm } from "./confirm.ts";

const lamp = defineTool(
  { name: "set_lamp", family: "home", description: "Turn the lamp on or off.", input: z.object({ on: z.boolean() }) },
  ({ on }) => ({
    risk: "changes",
    summary: `Turn the lamp ${on ? "on" : "off"}`,
    effects: [{ action: "switch", resource: "lamp" }],
    async run() {
      console.log(on ? "(light)" : "(dark)");
      return { content: { on } };
    },
  }),
);

const { BASE_URL: baseUrl, API_KEY: apiKey, MODEL: model = "" } = process.env;
const agent = createAgent({
  model: createModel({ api: "openai-chat", baseUrl, apiKey, model }),
  tools: [...createFileTools({ workspace: "./notes" }), lamp],
  approve: confirm,
});

for await (const event of agent.run("Tidy my notes, then turn the lamp off", {
  signal: AbortSignal.timeout(600_000),
})) {
  if (event.type === "text") process.stdout.write(event.text);
  if (event.type === "error") console.error(event.message);
}
