import fs from "node:fs";
import path from "node:path";
import { clip } from "@lyra/tool-schemas/internal";
import type { Core } from "./core.ts";

const LONGEST_AGENTS_FILE = 16_000;
const LARGEST_AGENTS_FILE = 1 << 20;

/** A link is not followed: whoever can write the workspace could aim it at a secret, for the model to read. */
function agentsFile(workspace: string): string {
  const file = path.join(workspace, "AGENTS.md");
  const stats = fs.lstatSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) return "";
  if (stats.size > LARGEST_AGENTS_FILE)
    return "The workspace's AGENTS.md is too large to show. Read it with read_file_lines.";
  const text = new TextDecoder().decode(fs.readFileSync(file)).replaceAll("\r\n", "\n").trim();
  const cut = text.length > LONGEST_AGENTS_FILE ? "\n(Cut here. Read the rest with read_file_lines.)" : "";
  return text && `The workspace's AGENTS.md:\n${clip(text, LONGEST_AGENTS_FILE)}${cut}`;
}

/** What the runtime adds to the system prompt. It holds no time or id, so that it is the same from run to run. */
export function instructions(core: Core): string {
  const { termux, workspace } = core.places();
  const system = termux ? "Android (Termux)" : process.platform === "darwin" ? "macOS" : "Linux";
  return [`System: ${system}. Workspace: ${workspace}`, agentsFile(workspace)].filter(Boolean).join("\n\n");
}
