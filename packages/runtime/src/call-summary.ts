import { clip, escapeLine } from "@lyra/platform";
import type { CommandOutput, ToolResult } from "@lyra/tool-schemas";

const TARGET_ARGUMENTS = [
  "path",
  "command",
  "command_lines",
  "url",
  "query",
  "from",
  "remote_path",
  "action",
  "family",
];

/** What a call is aimed at, in a line, where its arguments say. */
export function targetOf(args: unknown): string {
  const target = TARGET_ARGUMENTS.map((name) => Object(args)[name]).find(Boolean);
  const text = [target]
    .flat()
    .filter((part) => typeof part === "string")
    .join("; ");
  return escapeLine(clip(text, 200));
}

/** A result's content, if it is a command's. */
export function commandOutput(content: ToolResult["content"]): (CommandOutput & { exit_code?: unknown }) | undefined {
  const { stdout, stderr } = Object(content);
  return typeof stdout === "string" && typeof stderr === "string" ? (content as CommandOutput) : undefined;
}
