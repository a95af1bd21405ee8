export { createMcpClient, type McpClient, type McpClientOptions } from "./client.ts";
export { parseMcpServers } from "./pasted.ts";
export type { McpEndpoint, McpProgram, McpServer, McpTool } from "./server.ts";
