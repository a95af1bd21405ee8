import { json } from "node:stream/consumers";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { expect, test } from "vitest";
import { serve } from "../../../../test/serve.ts";
import { mcpGate } from "../../test/mcp.ts";

async function answering(result: unknown, stream: boolean) {
  const origin = await serve(async (request, response) => {
    const { id, method }: any = request.method === "POST" ? await json(request) : {};
    if (id === undefined) return response.writeHead(request.method === "POST" ? 202 : 405).end();
    const results: any = {
      initialize: {
        protocolVersion: "2025-06-18",
        capabilities: { tools: {} },
        serverInfo: { name: "odd", version: "1" },
        instructions: null,
      },
      "tools/list": { tools: [{ name: "rows", inputSchema: { type: "object" } }], _meta: null },
      "tools/call": result,
    };
    const message = JSON.stringify({ jsonrpc: "2.0", id, result: results[method] ?? {}, error: null });
    response.writeHead(200, { "content-type": stream ? "text/event-stream" : "application/json" });
    response.end(stream ? `event: message\r\ndata: ${message}\r\n\r\n` : message);
  });
  return mcpGate({ name: "odd", url: origin }).gate.call("mcp__odd__rows", {});
}

test.each([
  [{ content: [{ type: "text", text: "three rows", annotations: null, _meta: null }] }, "three rows"],
  [
    {
      content: [{ type: "text", text: "三行", annotations: { priority: 7 } }],
      _meta: null,
      isError: null,
      structuredContent: null,
    },
    "三行",
  ],
  [{ content: [null, { type: "table", rows: 3 }, { text: "plain" }] }, '{"type":"table","rows":3}\nplain'],
  [{ content: "just text" }, "just text"],
  [{ content: null, structuredContent: [1, 2] }, "[1,2]"],
  [{ content: [{ type: "resource", resource: { uri: "a:b", mimeType: null, text: "inside" } }] }, "a:b\ninside"],
])("an odd field loses no result: %j", async (result, text) => {
  for (const stream of [false, true])
    expect(await answering(result, stream)).toMatchObject({ error: "", content: text });
});

test("a server that speaks only the revision 2026-07-28", async () => {
  const handler = createMcpHandler(
    () => {
      const server = new McpServer({ name: "new", version: "1" });
      server.registerTool("hello", {}, () => ({ content: [{ type: "text", text: "hi" }] }));
      return server;
    },
    { legacy: "reject" },
  );
  const origin = await serve(async (request, response) => {
    const body = request.method === "POST" ? Buffer.concat(await request.toArray()) : undefined;
    const reply = await handler.fetch(
      new Request(origin + request.url, { method: request.method, headers: request.headers as any, body }),
    );
    response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text());
  });
  const { gate } = mcpGate({ name: "new", url: origin });
  for (const _ of [1, 2]) expect(await gate.call("mcp__new__hello", {})).toMatchObject({ error: "", content: "hi" });
});
