import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { expect, onTestFinished, test } from "vitest";
import { MCP_BIN, phone } from "../test/server.ts";

async function transportTo(p, over) {
  if (over === "stdio") return new StdioClientTransport({ command: process.execPath, args: [MCP_BIN], env: p.env });
  const { url, token } = await p.http();
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  return new StreamableHTTPClientTransport(new URL(url), { requestInit });
}

test.each(["stdio", "http"])("a client of SDK 1.x lists, is asked and calls over %s", async (over) => {
  const p = phone();
  const client = new Client({ name: "older", version: "1" }, { capabilities: { elicitation: {} } });
  const answers = ["decline", "accept"];
  client.setRequestHandler(ElicitRequestSchema, () => ({ action: answers.shift() }));
  await client.connect(await transportTo(p, over));
  onTestFinished(() => client.close());

  expect((await client.listTools()).tools.map(({ name }) => name)).toContain("write_file");
  const write = () => client.callTool({ name: "write_file", arguments: { path: "a.txt", content: "a" } });
  expect(await write()).toMatchObject({ isError: true, structuredContent: { error_code: "rejected" } });
  expect(p.has("a.txt")).toBe(false);
  expect(await write()).toMatchObject({ structuredContent: { ok: true } });
  expect(p.has("a.txt")).toBe(true);
});
