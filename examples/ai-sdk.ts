// Lyra's gated tools in a Vercel AI SDK agent.
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { createGate } from "@lyra/approval-audit";
import { inputJsonSchema } from "@lyra/tool-schemas";
import { createFileTools } from "@lyra/workspace-fs";
import { jsonSchema, stepCountIs, streamText, type ToolSet } from "ai";
import { confirm } from "./confirm.ts";

const fileTools = createFileTools({ workspace: "./notes" });
const gate = createGate({ tools: fileTools, approve: confirm });

// The SDK starts all of a reply's calls at once. Each must be planned only after the one before it has run.
let previous: Promise<unknown> = Promise.resolve();

const tools: ToolSet = {};
for (const tool of fileTools) {
  tools[tool.name] = {
    description: tool.description,
    inputSchema: jsonSchema(inputJsonSchema(tool)),
    execute(args, { abortSignal }) {
      previous = previous.then(() => gate.call(tool.name, args, { signal: abortSignal }));
      return previous;
    },
  };
}

const { BASE_URL: baseURL = "", API_KEY: apiKey, MODEL: model = "" } = process.env;
const reply = streamText({
  model: createOpenAICompatible({ name: "provider", baseURL, apiKey })(model),
  tools,
  stopWhen: stepCountIs(20),
  prompt: "Tidy my notes",
});
for await (const text of reply.textStream) process.stdout.write(text);
