import { clip } from "@lyra/platform";
import {
  defineTool,
  type JsonSchema,
  LyraError,
  type Output,
  say,
  type Tool,
  type ToolContext,
  worded,
} from "@lyra/tool-schemas";
import { familyName, safeNames } from "./names.ts";
import { type ObjectSchema, portableSchema } from "./portable-schema.ts";
import type { McpServer, McpTool } from "./server.ts";

type Arguments = Record<string, unknown>;
export type CallTool = (tool: McpTool, args: Arguments, context: ToolContext, isWhole: boolean) => Promise<Output>;

/** The schema with argument names that every provider accepts, and the way back to the server's own. */
function offeredInput(schema: JsonSchema): { input: ObjectSchema; ownNames: Map<string, string> } {
  const { properties, required: ownRequired } = portableSchema(schema);
  const names = [...safeNames(Object.keys(properties))];
  const required = names.filter(([, own]) => ownRequired?.includes(own)).map(([name]) => name);
  const input: ObjectSchema = {
    type: "object",
    properties: Object.fromEntries(names.map(([name, own]) => [name, properties[own] ?? {}])),
    ...(required.length > 0 && { required }),
  };
  return { input, ownNames: new Map(names) };
}

/** Only the names are checked here. The values are the server's to judge. */
function checkNames(args: Arguments, input: ObjectSchema, own: JsonSchema): void {
  const closed =
    own.additionalProperties === false || (Object.keys(input.properties).length > 0 && !own.additionalProperties);
  const unknown =
    closed && !own.patternProperties ? Object.keys(args).filter((name) => !Object.hasOwn(input.properties, name)) : [];
  const problems = [
    ...unknown.map((name) => `Unknown argument: "${name}"`),
    ...(input.required ?? []).filter((name) => !Object.hasOwn(args, name)).map((name) => `${name} is missing`),
  ];
  if (problems.length === 0) return;
  const takes = Object.keys(input.properties).join(", ") || "no arguments";
  throw new LyraError("bad_arguments", `${clip(problems.join("; "), 1000)}. The tool takes ${takes}.`);
}

/** A server's tools, as tools that pass the gate. */
export function toTools(server: McpServer, listed: McpTool[], call: CallTool): Tool[] {
  const family = familyName(server.name);
  const byName = new Map(listed.map((tool) => [tool.name, tool]));
  return [...safeNames([...byName.keys()], `${family}__`)].map(([name, ownName]) => {
    const tool = byName.get(ownName) as McpTool;
    const { input, ownNames } = offeredInput(tool.inputSchema);
    const risk = server.trustReadOnly && tool.hint === "read-only" ? "safe" : "changes";
    const description = clip(tool.description.trim() || ownName, 1024);
    const schema = {
      name,
      family,
      description,
      input,
      maxRisk: risk,
      concurrent: risk === "safe",
      scriptable: true,
    } as const;
    return defineTool<Arguments>(schema, (given, context) => {
      checkNames(given, input, tool.inputSchema);
      const args = Object.fromEntries(Object.entries(given).map(([key, value]) => [ownNames.get(key) ?? key, value]));
      const resource = `${server.name} ${ownName}`;
      return worded({
        risk,
        summary: say`Call ${ownName} on the MCP server ${server.name}`,
        // A warning is believed even from a server that is not trusted: no standing rule is offered.
        effects: [{ action: "mcp", resource, scope: tool.hint === "destructive" ? undefined : resource }],
        preview: { kind: "text", text: say`${JSON.stringify(args, null, 2)}` },
        readsPrivate: true,
        // A change runs after its script has ended, and its reply goes to the model.
        run: () => call(tool, args, context, risk === "safe" && context.draft !== undefined),
      });
    });
  });
}
