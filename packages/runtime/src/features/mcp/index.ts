import type { BuiltInFeature } from "../../kernel/kernel.ts";
import { openMcpClients } from "./clients.ts";
import { maskedSecret } from "./secrets.ts";

export { takeSecrets } from "./secrets.ts";

export const mcp: BuiltInFeature = {
  name: "mcp",
  maskedSecret,
  settings: async (kernel) => (await import("./by-chat.ts")).mcpSettings(kernel),
  families: ({ shared }) => shared(openMcpClients).families,
};
