import { createGate } from "@lyra/approval-audit";
import { createAgent, type Message, type ModelOptions } from "../src/index.ts";
import { collect, PICTURE, type Script, standIn, tool } from "./stand-in.ts";

export const PARAMETERS = { type: "object", properties: { at: { type: "string" } }, required: ["at"] };
export const COMMON_HEADERS = { "content-type": "application/json", "user-agent": "lyra" };
export const FAILED = "error (not_found): No.";

const failed = {
  schema: "lyra_tool_output_v2",
  ok: false,
  tool: "look",
  content: "",
  error: "No.",
  error_code: "not_found",
  file_changes: [],
};

/** Runs a turn with a picture and a `look` tool, after one failed call that another provider's model made. */
export async function exchange(script: Script[], options: Partial<ModelOptions>) {
  const { model, requests } = await standIn(script, options);
  const messages = [
    { role: "user", content: "before" },
    {
      role: "assistant",
      content: "",
      reasoning: "another model's",
      calls: [{ id: "old", providerId: "functions.look:0", tool: "look", arguments: { at: "x" } }],
      replay: { api: "openai-chat", model: "other", data: { field: "reasoning_content" } },
    },
    { role: "tool", id: "old", result: failed },
    { role: "assistant", content: "Gone." },
  ] as Message[];
  const gate = createGate({
    tools: [tool("look", () => ({ content: "a cat", media: [PICTURE] }), { input: PARAMETERS })],
  });
  // Through JSON, as from a store.
  const save = (message: Message) => void messages.splice(-1, 1, JSON.parse(JSON.stringify(message)));
  const agent = createAgent({ model, gate, conversation: { messages, state: {}, save } });
  return { requests, ...(await collect(agent.run({ content: "go", media: [PICTURE] }))) };
}
