import type { BuiltInFeature } from "../../kernel/kernel.ts";
import { openMcpClients } from "./clients.ts";

export const mcp: BuiltInFeature = {
  name: "mcp",
  settings: async (kernel) => (await import("./by-chat.ts")).mcpSettings(kernel),
  families: ({ shared }) => shared(openMcpClients).families,
};
