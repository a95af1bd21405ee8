import fs from "node:fs";
import path from "node:path";
import { clip, decodeUtf8 } from "@lyra/platform";

const NAMES = ["AGENTS.md", "CLAUDE.md"];
const LONGEST_AGENTS_FILE = 16_000;
const LARGEST_AGENTS_FILE = 1 << 20;
const MOST_ITEMS = 50;

/** A link is not followed: whoever can write the workspace could aim it at a secret, for the model to read. */
function plainText(file: string, stats: fs.Stats): string | undefined {
  if (!stats.isFile() || stats.size > LARGEST_AGENTS_FILE) return undefined;
  try {
    return decodeUtf8(fs.readFileSync(file), { fatal: true });
  } catch {
    return undefined;
  }
}

/** The instructions in one folder. `place` leads up to the file's name, as the model is told it. */
export function agentsFile(folder: string, place = "The workspace's "): string {
  const file = NAMES.map((name) => path.join(folder, name)).find((each) => fs.existsSync(each) && !isFolder(each));
  if (!file) return "";
  const stats = fs.lstatSync(file);
  const name = place + path.basename(file);
  const text = plainText(file, stats)?.replace(/\r\n?/g, "\n").trim();
  // The file tools can do what is not done here: other encodings, large files, and links that stay inside.
  if (text === undefined) return `${name} cannot be shown here. Read it first, with read_file_lines.`;
  const cut = text.length > LONGEST_AGENTS_FILE ? "\n(Cut here. Read the rest with read_file_lines.)" : "";
  return text && `${name}:\n${clip(text, LONGEST_AGENTS_FILE)}${cut}`;
}

/** The instructions of each subfolder of the workspace on the way to the paths that a call names, outermost first. */
export function agentsFilesOnTheWay(workspace: string, args: Record<string, unknown>): string[] {
  const { path: file, from, to, workDir, changes } = args;
  const items = Array.isArray(changes) ? changes.slice(0, MOST_ITEMS).flatMap((one) => [one?.path, one?.from]) : [];
  const folders = new Set<string>();
  for (const typed of [file, from, to, workDir, ...items]) {
    if (typeof typed !== "string") continue;
    const names = path.relative(workspace, path.resolve(workspace, typed)).split("/");
    for (let depth = 1; names[0] && names[0] !== ".." && depth <= names.length; depth++) {
      const folder = names.slice(0, depth).join("/");
      // A link may lead out of the workspace, and what a dependency says is not the user's word.
      if (names[depth - 1] === "node_modules" || !isFolder(path.join(workspace, folder))) break;
      folders.add(folder);
    }
  }
  return [...folders]
    .map((folder) => agentsFile(path.join(workspace, folder), `For work in that folder, ${folder}/`))
    .filter(Boolean);
}

function isFolder(file: string): boolean {
  try {
    return fs.lstatSync(file).isDirectory();
  } catch {
    return false;
  }
}
