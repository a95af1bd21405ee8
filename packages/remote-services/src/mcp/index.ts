export { createMcpClient, type McpClient, type McpClientOptions, signInToMcp } from "./client.ts";
export { parseMcpServers } from "./pasted.ts";
export type {
  McpEndpoint,
  McpPresetClient,
  McpProgram,
  McpServer,
  McpSignIn,
  McpSignInStore,
  McpTool,
  StartedSignIn,
} from "./server.ts";
