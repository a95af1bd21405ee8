import fs from "node:fs";
import path from "node:path";
import { clip, decodeUtf8 } from "@lyra/tool-schemas/internal";

const LONGEST_AGENTS_FILE = 16_000;
const LARGEST_AGENTS_FILE = 1 << 20;

/** A link is not followed: whoever can write the workspace could aim it at a secret, for the model to read. */
function plainText(file: string, stats: fs.Stats): string | undefined {
  if (!stats.isFile() || stats.size > LARGEST_AGENTS_FILE) return undefined;
  try {
    return decodeUtf8(fs.readFileSync(file), { fatal: true });
  } catch {
    return undefined;
  }
}

export function agentsFile(workspace: string): string {
  const file = path.join(workspace, "AGENTS.md");
  const stats = fs.existsSync(file) ? fs.lstatSync(file) : undefined;
  if (!stats || stats.isDirectory()) return "";
  const text = plainText(file, stats)?.replace(/\r\n?/g, "\n").trim();
  // The file tools can do what is not done here: other encodings, large files, and links that stay inside.
  if (text === undefined) return "The workspace's AGENTS.md cannot be shown here. Read it first, with read_file_lines.";
  const cut = text.length > LONGEST_AGENTS_FILE ? "\n(Cut here. Read the rest with read_file_lines.)" : "";
  return text && `The workspace's AGENTS.md:\n${clip(text, LONGEST_AGENTS_FILE)}${cut}`;
}
