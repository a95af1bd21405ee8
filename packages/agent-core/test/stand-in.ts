import type http from "node:http";
import { defineTool, type Plan, type ToolContext, type ToolSchema } from "@lyra/tool-schemas";
import { serve } from "../../../test/serve.ts";
import {
  type AgentEvent,
  type AgentOptions,
  type Api,
  createAgent,
  createModel,
  type ModelOptions,
} from "../src/index.ts";

export const KEY = "sk-test-0123456789";
export const PICTURE = { mime_type: "image/png", data: "AAAA" };

/** Stream events, or a function that gives them or answers by itself. */
export type Script = unknown[] | ((response: http.ServerResponse, body: any) => unknown);

export const frames = (events: any[]) =>
  events.map((event) => `data: ${typeof event === "string" ? event : JSON.stringify(event)}\n\n`).join("");
export const chunk = (delta: object, finish_reason?: string) => ({ choices: [{ delta, finish_reason }] });
export const says = (content: string) => [chunk({ content }, "stop")];
export const calls = (...pairs: [string, unknown?][]) => [
  chunk(
    {
      tool_calls: pairs.map(([name, args = {}], index) => ({
        index,
        id: `call_${index}`,
        function: { name, arguments: typeof args === "string" ? args : JSON.stringify(args) },
      })),
    },
    "tool_calls",
  ),
];
export const refuses =
  (status: number, error: unknown, headers: object = { "retry-after": "0" }) =>
  (response: http.ServerResponse) =>
    void response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify({ error }));

/** A hosted model's stand-in. Past the end of its script it repeats the last reply. */
export async function standIn(script: Script[], options: Partial<ModelOptions> = {}) {
  const requests: { url?: string; headers: http.IncomingHttpHeaders; body: any; port?: number }[] = [];
  const origin = await serve(async (request, response) => {
    const body = JSON.parse(Buffer.concat(await request.toArray()).toString() || "null");
    const { host: _host, connection: _connection, "content-length": _length, ...headers } = request.headers;
    const step = requests.push({ url: request.url, headers, body, port: request.socket.remotePort });
    const next = script[step - 1] ?? script.at(-1);
    const events = typeof next === "function" ? await next(response, body) : next;
    if (Array.isArray(events)) response.writeHead(200, { "content-type": "text/event-stream" }).end(frames(events));
  });
  const api: Api = options.api ?? "openai-chat";
  const endpoint = { api, baseUrl: api.startsWith("openai") ? `${origin}/v1` : origin, apiKey: KEY };
  return { requests, endpoint, model: createModel({ ...endpoint, model: "m", ...options }) };
}

/** A tool that takes anything. */
export function tool(
  name: string,
  run: (args: any, context: ToolContext) => any = () => "fine",
  { risk = "safe", readsPrivate, ...schema }: Partial<ToolSchema & Plan> = {},
) {
  return defineTool(
    { name, family: "test", description: name, input: { type: "object" }, ...schema },
    (args, context) => ({
      risk,
      readsPrivate,
      summary: name,
      effects: [],
      run: async () => {
        const output = await run(args, context);
        return output?.content ? output : { content: output };
      },
    }),
  );
}

export async function collect(stream: AsyncIterable<AgentEvent>) {
  const events = await Array.fromAsync(stream);
  const of = (type: string): any[] => events.filter((event) => event.type === type);
  const joined = (type: string) => of(type).reduce((all, event) => all + event.text, "");
  return {
    events,
    of,
    text: joined("text"),
    reasoning: joined("reasoning"),
    made: of("tool_call").map((event) => [event.tool, event.arguments]),
    results: of("tool_result").map((event) => event.result),
    error: of("error")[0]?.message,
    done: events.at(-1) as Extract<AgentEvent, { type: "done" }>,
  };
}

/** Runs one message against a script. */
export async function converse(
  script: Script[],
  agentOptions: Partial<AgentOptions> = {},
  modelOptions: Partial<ModelOptions> = {},
) {
  const { model, requests } = await standIn(script, modelOptions);
  const agent = createAgent({ model, ...agentOptions });
  return { agent, requests, ...(await collect(agent.run("go"))) };
}

/** A whole reply that says `text`, in any format. */
export function saysIn(api: Api, text: string): unknown[] {
  if (api === "openai-chat") return says(text);
  if (api === "gemini") return [{ candidates: [{ content: { parts: [{ text }] }, finishReason: "STOP" }] }];
  if (api === "anthropic") {
    return [{ type: "message_start", message: { content: [{ type: "text", text }] } }, { type: "message_stop" }];
  }
  return [
    { type: "response.output_text.delta", delta: text },
    { type: "response.completed", response: {} },
  ];
}
