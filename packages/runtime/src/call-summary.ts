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
  "destination",
  "to",
  "only",
  "folder",
  "account_id",
  "action",
  "family",
  "name",
  "title",
];
const MOST_TARGETS = 20;

/** What a call is aimed at, in a line, where its arguments say. */
export function targetOf(args: unknown): string {
  const { changes } = Object(args);
  const named = (given: unknown): unknown => TARGET_ARGUMENTS.map((name) => Object(given)[name]).find(Boolean);
  const target = Array.isArray(changes) ? changes.slice(0, MOST_TARGETS).map(named) : named(args);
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

const READS = /^(global_)?(read|list|search|get|view)_/;

/** A read that worked, and whose card would only name it. */
export function isPlainRead({ ok, tool, warning, file_changes }: ToolResult): boolean {
  return ok && !warning && file_changes.length === 0 && READS.test(tool);
}
