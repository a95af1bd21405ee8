// A provider of your own: here Ollama's native API, which takes a window for each request.
import { createAgent, type Model, ModelError, type ModelTurn } from "@lyra/agent-core";
import { createFileTools } from "@lyra/workspace-fs";

const { BASE_URL: baseUrl = "http://127.0.0.1:11434", MODEL: model = "" } = process.env;
const contextWindow = 32_768;

interface Answer {
  message: { content: string; tool_calls?: { function: { name: string; arguments: object } }[] };
}

function messagesOf(turn: ModelTurn): object[] {
  if (turn.role === "user") return [{ role: "user", content: turn.text }];
  const tool_calls = turn.calls.map(({ name, input }) => ({ function: { name, arguments: input } }));
  const results = turn.calls.map(({ name, text }) => ({ role: "tool", tool_name: name, content: text }));
  return [{ role: "assistant", content: turn.text, tool_calls }, ...results];
}

const ollama: Model = {
  api: "ollama",
  model,
  contextWindow,
  vision: false,
  async reply({ system, tools, turns }, signal, onDelta) {
    const body = JSON.stringify({
      model,
      stream: false,
      options: { num_ctx: contextWindow },
      messages: [{ role: "system", content: system }, ...turns.flatMap(messagesOf)],
      tools: tools.map((tool) => ({ type: "function", function: tool })),
    });
    const response = await fetch(`${baseUrl}/api/chat`, { method: "POST", body, signal });
    if (!response.ok) throw new ModelError(response.status === 503 ? "retry" : "none", await response.text());
    const { message } = (await response.json()) as Answer;
    onDelta({ type: "text", text: message.content });
    const calls = (message.tool_calls ?? []).map((call) => call.function);
    return { calls: calls.map((call) => ({ name: call.name, arguments: JSON.stringify(call.arguments) })) };
  },
};

const agent = createAgent({ model: ollama, tools: createFileTools({ workspace: "./notes" }) });
for await (const event of agent.run("What is in a.md?")) {
  if (event.type === "text") process.stdout.write(event.text);
  if (event.type === "error") console.error(event.message);
}
