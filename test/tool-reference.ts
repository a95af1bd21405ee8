import { ERROR_CODES, FILE_ACTIONS, inputJsonSchema, type Tool, twin } from "../packages/tool-schemas/src/index.ts";

const GUIDES: Record<string, string> = {
  files: "files.md",
  global: "files.md",
  commands: "commands.md",
  system: "commands.md",
  root: "commands.md",
  device: "commands.md",
  documents: "documents.md",
  scripts: "scripts.md",
  phone: "phone-tools.md",
  web: "web.md",
  browser: "browser.md",
  planning: "../packages/agent-core/README.md",
  agents: "../packages/agent-core/README.md#limits",
  ssh: "accounts.md",
  email: "accounts.md",
  webdav: "accounts.md",
  transfer: "accounts.md",
  folders: "accounts.md#copying-a-folder",
  memory: "memory.md",
  skills: "memory.md",
  schedule: "services.md",
  server: "services.md",
  backup: "backups.md",
  settings: "settings.md",
};

const code = (text: string): string => `\`${text}\``;

const INTRODUCTION = `# Tools

<!-- Generated from the schemas by: npm test -- test/tool-reference --update -->

These are the tools that a model or a script can call, with the descriptions that the model reads. You can call one yourself, and \`lyra tools\` shows which of them work on your device:

\`\`\`sh
lyra tool read_file '{"path": "notes.txt"}'
\`\`\`

Tools come in groups called families. A model starts with \`files\`, \`commands\`, \`web\`, \`planning\`, \`read_document\` and \`run_script\`, and loads the rest when it needs them. [MCP servers](mcp.md) add tools named \`mcp__<server>__<tool>\`.

Each entry gives the tool's highest possible [risk](approvals.md#risks); most calls are lower. An argument is a string unless it shows a type, and \`?\` marks an optional one, which may also be \`null\`.

## The result

\`\`\`json
{"schema": "lyra_tool_output_v2", "ok": true, "tool": "edit_file", "content": "…", "error": "",
 "file_changes": [{"path": "a.txt", "added": 1, "removed": 1, "diff": "--- a.txt\\n+++ a.txt\\n@@ …", "action": "changed"}]}
\`\`\`

- \`ok\` means that the tool did its work. A command that ran and failed is still \`ok\`, so check its \`exit_code\`.
- \`content\` is text or an object. Pictures come in \`media\`, and a result may carry a \`warning\`.
- A file's \`action\` is one of ${FILE_ACTIONS.map(code).join(", ")}. A move has two entries, one with \`to\` and one with \`from\`. \`lost\` means that undo has no copy.
- On failure, \`error\` says what to do next, and \`error_code\` is one of ${ERROR_CODES.map(code).join(", ")}.
`;

/** A JSON Schema in the manner of a TypeScript type, such as `string[]` or `{id, note?}`. */
function typeOf(schema: any): string {
  if (schema.enum) return schema.enum.join("|");
  if (schema.anyOf) return schema.anyOf.map(typeOf).join("|");
  if (schema.items) return `${typeOf(schema.items)}[]`;
  if (!schema.properties) return [schema.type].flat().join("|");
  const names = argumentsOf(schema).map(([name]) => name);
  return `{${names.join(", ")}}`;
}

function argumentsOf({ properties = {}, required = [] }: any): [string, any][] {
  return Object.entries(properties).map(([name, schema]) => [required.includes(name) ? name : `${name}?`, schema]);
}

const prose = (text: string): string => text.replace(/[*<]/g, "\\$&");

function entry(tool: Tool): string {
  const parts = argumentsOf(inputJsonSchema(tool)).map(([name, schema]) => {
    const type = typeOf(schema);
    const typed = code(type === "string" ? name : `${name}: ${type}`);
    return schema.description ? `${typed} (${prose(schema.description)})` : typed;
  });
  const head = `- **${code(tool.name)}** (${tool.maxRisk ?? "destructive"}): ${prose(tool.description)}`;
  return parts.length > 0 ? `${head}\\\n  ${parts.join(", ")}` : head;
}

/** Whether it is another tool but for its scope. One that differs in more than `twin` changes gets its own entry. */
function isTwin(tool: Tool, tools: Tool[]): boolean {
  const original = tools.find(({ name }) => `global_${name}` === tool.name);
  return !!original && entry({ ...tool, ...twin(original) }) === entry(tool);
}

function section(family: string, members: Tool[], tools: Tool[]): string {
  const twins = members.filter((tool) => isTwin(tool, tools));
  const entries = members.filter((tool) => !twins.includes(tool)).map(entry);
  const twinNames = twins.map(({ name }) => code(name)).join(", ");
  const paragraphs = [
    `## ${family}`,
    `[Guide](${GUIDES[family]})`,
    entries.join("\n"),
    twinNames &&
      `These work in shared storage, where even a read is \`sensitive\`. Each takes the arguments of the tool without \`global_\`: ${twinNames}.`,
  ];
  return `${paragraphs.filter(Boolean).join("\n\n")}\n`;
}

export function toolReference(tools: Tool[]): string {
  const families = [...Map.groupBy(tools, (tool) => tool.family)];
  return [INTRODUCTION, ...families.map(([family, members]) => section(family, members, tools))].join("\n");
}
