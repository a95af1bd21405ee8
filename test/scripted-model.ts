import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";

/** Text to say, `[tool, arguments]` pairs to call, or a function that gives one of those or answers by itself. */
export type Reply = string | [string, unknown][] | ((response: http.ServerResponse, body: any) => unknown);

/**
 * A stand-in for a hosted model: a Chat Completions endpoint on loopback that answers from a script, and says
 * "done" after its end. It never keeps the process alive.
 */
export async function scriptedModel(replies: Reply[] = []) {
  const requests: any[] = [];
  /** For each request: its size, and when it had arrived and was answered, by `performance.now()`. */
  const exchanges: { bytes: number; arrived: number; answered: number }[] = [];
  const server = http.createServer(async (request, response) => {
    if (request.method === "GET") {
      response.setHeader("content-type", "application/json").end(JSON.stringify({ data: [{ id: "scripted" }] }));
      return;
    }
    // A client that is killed midway never finishes its request.
    const pieces = await request.toArray().catch(() => undefined);
    if (!pieces) return;
    const arrived = performance.now();
    const bytes = Buffer.concat(pieces);
    const body = JSON.parse(bytes.toString());
    const step = requests.push(body);
    const next = replies[step - 1] ?? "done";
    const reply = typeof next === "function" ? await next(response, body) : next;
    if (typeof reply === "string" || Array.isArray(reply)) stream(response, reply, step);
    exchanges.push({ bytes: bytes.length, arrived, answered: performance.now() });
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  const env = { LYRA_API: "openai-chat", LYRA_BASE_URL: url, LYRA_MODEL: "scripted", LYRA_API_KEY: "sk-scripted-key" };
  return { url, env, requests, exchanges, close: () => void server.close().closeAllConnections() };
}

function stream(response: http.ServerResponse, reply: string | [string, unknown][], step: number): void {
  const call = ([name, args]: [string, unknown], index: number) => ({
    index,
    id: `call_${step}_${index}`,
    type: "function",
    function: { name, arguments: typeof args === "string" ? args : JSON.stringify(args) },
  });
  const says = typeof reply === "string";
  const chunks = [
    {
      choices: [
        { index: 0, delta: { role: "assistant", ...(says ? { content: reply } : { tool_calls: reply.map(call) }) } },
      ],
    },
    { choices: [{ index: 0, delta: {}, finish_reason: says ? "stop" : "tool_calls" }] },
    { choices: [], usage: { prompt_tokens: 100, completion_tokens: 10, total_tokens: 110 } },
  ];
  const frames = [...chunks.map((chunk) => JSON.stringify(chunk)), "[DONE]"].map((data) => `data: ${data}\n\n`);
  response.writeHead(200, { "content-type": "text/event-stream" }).end(frames.join(""));
}
