import { isObject } from "@lyra/platform";
import type { ToolResult } from "@lyra/tool-schemas";

const MOST_PATHS = 20;

/** Fields a line each and list items a line each, so that text is never escaped and can be quoted back exactly. */
function render(value: unknown): string {
  if (Array.isArray(value) && value.length > 0) return value.map((item) => `- ${renderItem(item)}`).join("\n");
  if (!isObject(value)) return typeof value === "string" ? value : JSON.stringify(value);
  return fieldsOf(value).join("\n");
}

function renderItem(item: unknown): string {
  if (!isObject(item)) return Array.isArray(item) ? JSON.stringify(item) : render(item);
  const fields = fieldsOf(item);
  return fields.join(fields.some((field) => field.includes("\n")) ? "\n" : " | ");
}

function fieldsOf(object: Record<string, unknown>): string[] {
  return Object.entries(object).flatMap(([name, value]) => {
    if (value === undefined) return [];
    const text = render(value);
    const isBlock = text.includes("\n") || (typeof value === "object" && value !== null && text !== "[]");
    // Tags show where a block ends.
    return isBlock ? `<${name}>\n${text}\n</${name}>` : `${name}: ${text}`.trimEnd();
  });
}

/** A result as a model reads it: with no diff, as the model has only just written that. */
export function resultText({ ok, content, error, error_code, file_changes, warning }: ToolResult): string {
  const named = file_changes.length > MOST_PATHS ? file_changes.slice(0, 3) : file_changes;
  // A moved or binary file has no lines to count.
  const changes = named.map(
    ({ path, added, removed }) => `changed: ${path}${added + removed > 0 ? ` (+${added} -${removed})` : ""}`,
  );
  if (named !== file_changes) changes.push(`changed: ${file_changes.length - named.length} more paths`);
  return [ok ? "ok" : `error (${error_code}): ${error}`, warning && `warning: ${warning}`, ...changes, render(content)]
    .filter(Boolean)
    .join("\n");
}
