import type { Lyra, ToolStatus } from "@lyra/runtime";
import { inputJsonSchema, riskAtMost, type Tool } from "@lyra/tool-schemas";
import type { Tool as McpTool, ToolAnnotations } from "@modelcontextprotocol/server";

// A client has its own plan, its own user, and the whole list at once.
const FOR_LYRA_ALONE = ["load_tools", "set_todo_list", "update_todo_item", "ask_user"];
// An outside server's outside tool. Were Lyra among its own servers, these would grow with every listing.
const SECOND_HAND = /^mcp__.+__mcp__/;

const FILE_FAMILIES = ["files", "global"];
const CLOSED_FAMILIES = [...FILE_FAMILIES, "planning", "memory", "skills"];

export const suitsClients = (name: string): boolean => !FOR_LYRA_ALONE.includes(name) && !SECOND_HAND.test(name);

/** Every tool that a client could have, whatever its state. No outside server is asked. */
export async function clientTools(lyra: Lyra): Promise<ToolStatus[]> {
  return (await lyra.catalogue()).filter(({ tool }) => suitsClients(tool.name) && tool.scriptable !== "only");
}

/** The tools that are on and can work here. */
export async function listTools(lyra: Lyra): Promise<McpTool[]> {
  const lacksModel = ({ family }: Tool): boolean => family === "agents" && !lyra.models.current();
  return (await clientTools(lyra))
    .filter(({ tool, enabled, available }) => enabled && available && !lacksModel(tool))
    .map(({ tool }) => ({
      name: tool.name,
      description: tool.description,
      inputSchema: { ...inputJsonSchema(tool), type: "object" },
      annotations: annotations(tool),
    }));
}

function annotations({ maxRisk = "destructive", family }: Tool): ToolAnnotations {
  const readOnly = riskAtMost(maxRisk, "sensitive");
  // To MCP, whatever does more than add is destructive. Only the file tools' lesser risk promises that much.
  const onlyAdds = maxRisk === "changes" && FILE_FAMILIES.includes(family);
  return {
    readOnlyHint: readOnly,
    destructiveHint: !readOnly && !onlyAdds,
    openWorldHint: !CLOSED_FAMILIES.includes(family),
  };
}
