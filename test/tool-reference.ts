import { ERROR_CODES, inputJsonSchema, type Tool } from "../packages/tool-schemas/src/index.ts";

const GUIDES: Record<string, string> = {
  files: "../packages/workspace-fs/README.md",
  global: "../packages/workspace-fs/README.md",
  commands: "commands.md",
  system: "commands.md",
  root: "commands.md",
  device: "commands.md",
  documents: "documents.md",
  scripts: "scripts.md",
  phone: "phone-tools.md",
  web: "web.md",
  browser: "web.md",
  planning: "../packages/agent-core/README.md",
  agents: "../packages/agent-core/README.md",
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
  settings: "data.md#settings",
};

const INTRODUCTION = `# Tools

<!-- Made from the schemas. To bring it up to date: npm test -- tool-reference --update -->

Call any of these yourself with \`lyra tool NAME '{"argument": "value"}'\`, and see which work here with \`lyra tools\`. A model starts with \`files\`, \`commands\`, \`web\`, \`planning\`, \`read_document\` and \`run_script\`, and loads the other families when it needs them. [Outside MCP servers](mcp.md) add tools named \`mcp__<server>__<tool>\`.

\`?\` marks an optional argument, for which \`null\` counts as absent. Each call is given its own [risk](approvals.md#risks), and the tables show the highest possible: a write is \`destructive\` only when the old file is too large to keep for undo.

## The result

\`\`\`json
{"schema": "lyra_tool_output_v2", "ok": true, "tool": "edit_file", "content": "…", "error": "",
 "file_changes": [{"path": "a.txt", "added": 1, "removed": 1, "diff": "--- a.txt\\n+++ a.txt\\n@@ …", "action": "changed"}]}
\`\`\`

\`content\` is text or an object, and a picture comes in \`media\`. A file's \`action\` is \`created\`, \`changed\`, \`deleted\`, \`copied\` or \`moved\`. A move has an entry for each end, with \`to\` or \`from\`, and \`lost\` says that undo has no copy. \`ok\` says that the tool did its work, not that a command succeeded. A result that was cut says so, and how to get the rest. \`error\` says what to do next, and comes with an \`error_code\`:

${ERROR_CODES.map((code) => `\`${code}\``).join(" ")}
`;

/** A JSON Schema as a short type, such as `string[]` or `{ id, note? }`. */
function typeOf(schema: any): string {
  if (schema.enum) return schema.enum.join(" or ");
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(" or ");
  if (schema.items) return `list of ${typeOf(schema.items)}`;
  if (schema.properties)
    return `{ ${argumentsOf(schema)
      .map(([name]) => name)
      .join(", ")} }`;
  return [schema.type].flat().join(" or ");
}

function argumentsOf({ properties = {}, required = [] }: any): [string, any][] {
  return Object.entries(properties).map(([name, schema]) => [required.includes(name) ? name : `${name}?`, schema]);
}

function row(tool: Tool): string {
  const parts = argumentsOf(inputJsonSchema(tool)).map(([name, schema]) => {
    const notes = [schema.type !== "string" || schema.enum ? typeOf(schema) : "", schema.description].filter(Boolean);
    return `\`${name}\`${notes.length ? ` (${notes.join("; ")})` : ""}`;
  });
  const cells = [`\`${tool.name}\``, tool.description, parts.join(", "), tool.maxRisk ?? "destructive"];
  return `| ${cells.map((cell) => cell.replaceAll("|", "\\|").replaceAll("*", "\\*")).join(" | ")} |`;
}

export function toolReference(tools: Tool[]): string {
  const sections = [...Map.groupBy(tools, (tool) => tool.family)].map(([family, members]) =>
    [
      `## ${family}\n`,
      `[Rules and limits](${GUIDES[family]})\n`,
      "| Tool | Does | Arguments | Highest risk |",
      "| --- | --- | --- | --- |",
      ...members.map(row),
      "",
    ].join("\n"),
  );
  return [INTRODUCTION, ...sections].join("\n");
}
