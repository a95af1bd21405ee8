// The script files that a command runs are part of what the person says yes to.
import fs from "node:fs";
import path from "node:path";
import { LyraError, say } from "@lyra/tool-schemas";
import { statOf } from "./host.ts";

const LARGEST_SCRIPT = 32 * 1024;

/** Nothing for a program, or for text that is too long to read on a card. */
export function readScript(file: string): string | undefined {
  const stats = statOf(file);
  if (!stats?.isFile() || stats.size > LARGEST_SCRIPT) return undefined;
  try {
    const text = fs.readFileSync(file, "utf8");
    return /[\0\uFDD0-\uFDD8]/.test(text) ? undefined : text;
  } catch {
    return undefined;
  }
}

/** Another user or root sees the same files only in the `shared` folders. */
export const readScriptIn =
  (shared: string[]) =>
  (file: string): string | undefined =>
    shared.some((folder) => file.startsWith(`${folder}/`)) ? readScript(file) : undefined;

/** The command, and under it each file but hidden ones, which hold settings and keys, as `.env` does. */
export function withScriptFiles(command: string, scripts: Map<string, string>, cwd: string): string {
  const name = (file: string): string => (file.startsWith(`${cwd}/`) ? path.relative(cwd, file) : file);
  const shown = [...scripts].filter(([file]) => !/(^|\/)\.[^/]*$|\.env$/.test(file));
  return [command, ...shown.map(([file, text]) => `# ── ${name(file)} ──\n${text.trimEnd()}`)].join("\n\n");
}

export function confirmScriptFiles(scripts: Map<string, string>): void {
  for (const [file, text] of scripts)
    if (readScript(file) !== text)
      throw new LyraError("conflict", say`Not run: ${file} has changed since the user was asked.`, {
        instruction: "Ask again.",
      });
}
