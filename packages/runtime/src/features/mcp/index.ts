import type { BuiltInFeature } from "../../kernel/kernel.ts";
import { openMcpClients } from "./clients.ts";

export const mcp: BuiltInFeature = {
  name: "mcp",
  families: ({ shared }) => shared(openMcpClients).families,
};
