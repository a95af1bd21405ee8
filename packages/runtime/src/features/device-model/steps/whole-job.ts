// Makes one call of a whole job, and one real call of a shortcut.
import fs from "node:fs";
import path from "node:path";
import { fold, isObject } from "@lyra/platform";
import { chooseFiles } from "./choose-files.ts";
import { endingsOf } from "./file-kinds.ts";
import { type Ask, classify, type Job } from "./job.ts";
import type { Replay } from "./model-view.ts";
import { mentions } from "./named.ts";
import { withoutAttachments } from "./prompt.ts";
import { type Call, shortcutNamed } from "./shortcuts.ts";
import { LIST, NEEDS_PATH, type Situation } from "./situation.ts";

const MOST_MESSAGES = 3;

/** The tools that each job may be begun with. Asked to move, a small model often copies. */
const BEGUN_WITH: Record<string, string[]> = {
  move_files: ["rename_move", "copy_file", "copy_files"],
  copy_files: ["copy_file", "rename_move", "move_files"],
  delete_files: ["delete_file_or_folder"],
  rename_files: ["rename_move"],
  replace_in_files: ["edit_file", "write_file", "rename_files"],
};

/** A call for the gate, or why none is made. */
export type Resolved = (Call & { replay?: Replay }) | { refusal: string };

/** Takes one renaming as the example for the folder's other files, if it replaces or adds a part of the name. */
function renamingLike(from: string, to: string): Call | undefined {
  const [before = [], after = []] = [from, to].map((each) => path.basename(each).match(/\.?\p{L}+|\d+|./gsu) ?? []);
  while (before.length > 1 && after.length > 0 && before[0] === after[0])
    for (const parts of [before, after]) parts.shift();
  while (before.length > 1 && after.length > 0 && before.at(-1) === after.at(-1))
    for (const parts of [before, after]) parts.pop();
  const input = { folder: path.dirname(from), old_name_part: before.join(""), new_name_part: after.join("") };
  // A model may give the new name alone, which would take the file out of its folder.
  return [input.folder, "."].includes(path.dirname(to)) ? { name: "rename_files", input } : undefined;
}

/** A model leaves out the folder before a file's name, and runs on after a folder's. */
export function withPathsCompleted({ name, input }: Call, { named, request, locate }: Situation): Call {
  const folder = named.find(({ isFile }) => !isFile)?.name;
  const field = ["folder", "from", ...(NEEDS_PATH.includes(name) ? ["path"] : [])].find((each) => each in input);
  const typed = String(input[field ?? ""]);
  if (!folder || !field || locate(typed).exists) return { name, input };
  const isRunOn = field === "folder" && typed.startsWith(folder) && !request.includes(typed);
  const meant = isRunOn ? folder : `${folder}/${typed}`;
  return { name, input: locate(meant).exists ? { ...input, [field]: meant } : input };
}

/** By its name, or as in "delete my CV" for `cv.pdf`. A kind, or a word before a plural, stands for many files. */
function singlesOut(request: string, file: string): boolean {
  const { base, name: stem } = path.parse(fold(file));
  const text = fold(request);
  if (text.includes(base)) return true;
  if (!/^[a-z][\w -]+$/.test(stem) || endingsOf(stem) || /\b(all|every|each)\b/.test(text)) return false;
  return mentions(text, stem) && !new RegExp(`${stem} \\w{2,}s\\b`).test(text);
}

/**
 * The shortcut for the whole job, if `call` is of one file that the request does not name: the model would stop after a
 * few. It has no `input` where the model must write that.
 */
export function widen(
  { name, input }: Call,
  job: Job | undefined,
  { request, offered, locate }: Situation,
): (Pick<Call, "name"> & Partial<Call>) | undefined {
  const wanted = job?.shortcut;
  if (!wanted || !offered(wanted) || !BEGUN_WITH[wanted]?.includes(name)) return undefined;
  const { action } = shortcutNamed(wanted) ?? {};
  if (shortcutNamed(name)) return action ? { name: wanted, input } : { name: wanted };
  const source = String(input.from ?? input.path);
  const { exists, isFolder } = locate(source);
  if (!exists || (!isFolder && singlesOut(request, source))) return undefined;
  const to = String(input.to);
  if (!action && (isFolder || job.chosen === "by date" || job.chosen === "by size")) return undefined;
  if (wanted === "rename_files") return renamingLike(source, to);
  if (!action) return { name: wanted };
  if (job.chosen !== "by kind or name") return undefined;
  const to_folder = path.basename(to) === path.basename(source) ? path.dirname(to) : to;
  const folder = isFolder ? source : path.dirname(source);
  return { name: wanted, input: action === "delete" ? { folder } : { folder, to_folder } };
}

/** After "Yes, do that", which files are meant stands in an earlier message. */
function requestAbout(folder: string, { turns, request }: Situation): string {
  const said = turns
    .flatMap(({ role, text }) => (role === "user" ? withoutAttachments(text) : []))
    .slice(-MOST_MESSAGES);
  const from = said.findLastIndex((text) => fold(text).includes(fold(path.basename(folder))));
  return from < 0 ? request : said.slice(from).join(" ");
}

/** Less those that a whole listing left out, as it does protected ones. */
function filesIn(folder: unknown, { calls, locate, isSame }: Situation): string[] {
  const { real, area } = locate(folder);
  const listing = calls.findLast(({ name, input }) => name === area + LIST && isSame(input.path, folder));
  const content = listing?.isCut || listing?.input.glob || listing?.input.offset ? undefined : listing?.result?.content;
  const entries = isObject(content) && !content.next_offset ? content.entries : undefined;
  const shown = Array.isArray(entries) && new Set(entries.map((entry) => isObject(entry) && entry.name));
  return fs
    .readdirSync(real, { withFileTypes: true })
    .flatMap((entry) => (entry.isFile() && (!shown || shown.has(entry.name)) ? entry.name : []))
    .sort();
}

/**
 * The real call that a shortcut stands for. Its folder has been listed through the gate, so its names may be read.
 * `original` is the call before it was widened, which stands if the request is about the folder itself.
 */
export async function resolve(
  written: Call,
  job: Job | undefined,
  situation: Situation,
  ask: Ask,
  original: Call = written,
): Promise<Resolved> {
  const { action, script } = shortcutNamed(written.name) ?? {};
  const { folder = written.input.path, to_folder } = written.input;
  const { area, isFolder } = situation.locate(folder);
  if (script) return { name: "run_script", input: script(written.input, area), replay: { written } };
  if (!action) return written;
  if (!isFolder) return { refusal: `${folder} is not a folder.` };
  const request = requestAbout(String(folder), situation);
  const { chosen } = job ?? (await classify(request, ask));
  if (chosen !== "by kind or name")
    return { refusal: `Nothing was changed: many files can be chosen only by kind or name, and not ${chosen}.` };
  const changes = await chooseFiles(
    {
      request,
      action,
      folder: String(folder).replace(/\/+$/, ""),
      names: filesIn(folder, situation),
      named: situation.named.flatMap(({ name, isFile }) => (isFile ? [] : name)),
      to: to_folder === undefined ? undefined : String(to_folder),
      mayBeWhole:
        original.name === BEGUN_WITH[written.name]?.[0] &&
        situation.isSame(original.input.from ?? original.input.path, folder),
    },
    ask,
  );
  if (!changes) return original;
  if (typeof changes === "string") return { refusal: `Nothing was changed. ${changes}` };
  // The model learns from its own call that every destination has been served.
  const places = [...new Set(changes.flatMap(({ to }) => to?.slice(0, -1) ?? []))].join(", ");
  const input = places ? { folder, to_folder: places } : { folder };
  return { name: `${area}change_files`, input: { changes }, replay: { written: { ...written, input } } };
}
