import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { type ApprovalRequest, createGate } from "@lyra/approval-audit";
import { onTestFinished } from "vitest";
import { scratch } from "../../../test/scratch.ts";
import { createMcpClient, type McpClientOptions, type McpServer } from "../src/mcp/index.ts";

const beside = (file: string) => fileURLToPath(new URL(file, import.meta.url));

export const EVERYTHING = beside("../node_modules/@modelcontextprotocol/server-everything/dist/index.js");
export const everything = { name: "everything", command: process.execPath, args: [EVERYTHING, "stdio"] };

/** Settings for the unruly server, and what it has noted of its starts and calls. */
export function unruly(name = "odd", env = {}) {
  const file = path.join(scratch({ notes: "" }), "notes");
  const args = [beside("unruly-mcp-server.mjs"), name];
  return {
    server: { name, command: process.execPath, args, env: { NOTES: file, ...env } },
    notes: () => fs.readFileSync(file, "utf8").split("\n").filter(Boolean),
  };
}

/** A gate over the servers that approves everything, and keeps what it was asked. */
export function mcpGate(servers: McpServer | McpServer[], options?: McpClientOptions) {
  const clients = [servers].flat().map((server) => createMcpClient(server, options));
  onTestFinished(async () => void (await Promise.all(clients.map((client) => client.close()))));
  const asked: ApprovalRequest[] = [];
  const gate = createGate({
    families: () => clients.map((client) => client.family()),
    approve: (request) => asked.push(request) > 0,
  });
  return { gate, asked, client: clients[0]! };
}
