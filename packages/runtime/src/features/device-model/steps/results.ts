// Results as a small model can use them: short, and with the counting done.
import type { ModelTurn } from "@lyra/agent-core";
import { clip, formatBytes, isObject } from "@lyra/platform";
import { kindOf } from "./file-kinds.ts";

export type Exchange = Extract<ModelTurn, { role: "assistant" }>["calls"][number];

interface Listed {
  name: string;
  kind: string;
  size?: number;
  modified?: string;
}

const MOST_NAMES = 2500;

/** The paths or lines that a search found. Nothing, for any other result. */
export function matchesOf({ result }: Exchange): string[] | undefined {
  const content = result?.content;
  return isObject(content) && Array.isArray(content.matches) ? content.matches.map(String) : undefined;
}

function listing(folder: unknown, entries: Listed[]): string {
  const { folder: folders = [], file: files = [] } = Object.groupBy(entries, ({ kind }) =>
    kind === "folder" ? kind : "file",
  );
  const names = (list: Listed[], most: number): string => clip(list.map(({ name }) => name).join(", "), most);
  const byKind = [...Map.groupBy(files, ({ name }) => kindOf(name))];
  const largest = files.toSorted((a, b) => (b.size ?? 0) - (a.size ?? 0))[0];
  const newest = files.toSorted((a, b) => String(b.modified).localeCompare(String(a.modified)))[0];
  return [
    `${folder} holds ${files.length} file(s)${folders.length > 0 ? ` and ${folders.length} folder(s)` : ""}.`,
    ...byKind.map(([kind, list]) => `${list.length} ${kind}(s): ${names(list, MOST_NAMES / byKind.length)}`),
    folders.length > 0 && `Folders: ${names(folders, MOST_NAMES / 4)}`,
    files.length > 1 && `Largest: ${largest?.name} (${formatBytes(largest?.size ?? 0)}). Newest: ${newest?.name}.`,
  ]
    .filter(Boolean)
    .join("\n");
}

function plainText(call: Exchange): string {
  const { text, result } = call;
  const content = result?.content;
  if (!isObject(content) || content.note) return text;
  if (Array.isArray(content.entries) && call.name.endsWith("list_directory"))
    return listing(content.path, content.entries);
  if ("exit_code" in content && result?.file_changes.length === 0)
    return `${text}\nNo file in the workspace has changed.`;
  const matches = matchesOf(call);
  return matches?.length ? `${matches.length} found.\n${text}` : text;
}

/** `isShortcut` if the model knows the call as one, and so nothing of the script behind it. */
export function plainResult(call: Exchange, isShortcut: boolean): Pick<Exchange, "ok" | "text"> {
  const { text, ok, result } = call;
  if (!ok || result?.warning) return { ok, text };
  if (!isShortcut || call.isCut) return { ok, text: plainText(call) };
  const value = isObject(result?.content) ? result.content.value : result?.content;
  return isObject(value) ? { ok: false, text: String(value.problem) } : { ok, text: String(value) };
}
