// Which of a folder's files a request means, and where they go. A small model writes patterns that catch too much, and
// stops after a few files if it takes them one by one. But it answers small questions well, each in a prompt of its own.
import path from "node:path";
import { clip, fold } from "@lyra/platform";
import { isOfFolder, termsOf, testFor } from "./description.ts";
import { groupsOf } from "./file-groups.ts";
import { endingOf, kindOf } from "./file-kinds.ts";
import { oneLineOf, QUOTED_GRAMMAR } from "./grammar.ts";
import type { Ask } from "./job.ts";
import { mentions } from "./named.ts";

export type Action = "move" | "copy" | "delete";

export interface Question {
  request: string;
  action: Action;
  folder: string;
  /** All of the folder's files. Hidden ones are never chosen. */
  names: string[];
  /** The folders that the request names. */
  named: string[];
  /** Where the model meant to put the files. */
  to?: string;
  /** The model meant to change the folder itself. */
  mayBeWhole?: boolean;
}

/** An item of `change_files`. */
export type Change = Record<string, string>;

const SHOWN_NAMES = 3;
const BEFORE_PLACE = /(\b(to|into|in|under|called|named)( my| the)?( folder)?|[到放进入至])[\s"'“「]*$/;
const MOST_JUDGED = 40;
// The prompt holds the lines twice, and a token may be as little as two bytes of a name.
const MOST_JUDGED_BYTES = 6000;

const lineOf = (group: string[]): string =>
  `- ${clip(group.slice(0, SHOWN_NAMES).join(", "), 120)} (${kindOf(group[0] ?? "")})`.replace(/\p{Cc}/gu, " ");

/** In a few English words. Shown the files too, the model would describe those. */
async function describeMeant({ request, action }: Question, ask: Ask): Promise<string> {
  const lead = `Files to ${action}: "`;
  const to = (folder: string): string => (action === "delete" ? "" : ` to ${folder}`);
  const examples = [
    [`Please ${action} all in Talks but the slides${to("Done")}.`, `${lead}all except slides"`],
    [`Tidy Trip: ${action} my tickets${to("Done")}, and the e-books${to("Shelf")}.`, `${lead}tickets and e-books"`],
  ];
  const system = `Say which files the user wants to ${action}.`;
  return (await ask(system, [...examples.flat(), request], lead, QUOTED_GRAMMAR)).slice(0, -1);
}

/** The groups that the model says are meant. It sees them all first, as it says yes too often to one alone. */
async function judge(question: Question, meant: string, groups: string[][], ask: Ask): Promise<string[][]> {
  const { request, action, folder } = question;
  const system = `Say for each line whether the request is to ${action} those files, or to leave them alone.`;
  const sample = ["intro.pptx", "room.gif", "slides-todo.txt"].map((name) => lineOf([name]));
  const dialogue = [
    `Request: Please ${action} the slides in Talks.\nFiles in Talks:\n${sample.join("\n")}`,
    `Asked for: the slides\n${sample.map((line, at) => `${line}: ${at === 0 ? action : "leave"}`).join("\n")}`,
    `Request: ${request}\nFiles in ${folder}:\n${groups.map(lineOf).join("\n")}`,
  ];
  let written = `Asked for: the ${meant}\n`;
  const chosen: string[][] = [];
  for (const group of groups) {
    written += `${lineOf(group)}:`;
    const verdict = await ask(system, dialogue, written, oneLineOf([action, "leave"]));
    written += verdict;
    if (verdict.trim() === action) chosen.push(group);
  }
  return chosen;
}

/** Only a folder that the request has. A model translates a name, or takes the word for "folder" as a part of it. */
function asRequested(written: string, { request, named, folder }: Question): string | undefined {
  const name = written.trim().replace(/(\/|\.| folder|文件夹|目录)$/, "");
  const existing = [written.trim(), name].flatMap((form) => named.filter((each) => fold(each) === fold(form)));
  const found = existing[0] ?? (request.includes(name) && mentions(request, name) ? name : undefined);
  return found === folder ? undefined : found;
}

async function destinationOf(
  group: string[],
  meant: string,
  question: Question,
  ask: Ask,
): Promise<string | undefined> {
  const asking = `${question.request}\n\nTo which folder does ${lineOf(group.slice(0, 1)).slice(2)} go?`;
  const system = "Answer with the folder's name, as the user wrote it.";
  const name = asRequested((await ask(system, [asking], 'Folder: "', QUOTED_GRAMMAR)).slice(0, -1), question);
  if (!name) return undefined;
  // A word that the request has once cannot be both the files and their folder.
  const [before = "", ...after] = fold(question.request).split(fold(name));
  const isOfFiles = after.length === 1 && !BEFORE_PLACE.test(before) && termsOf(fold(meant)).includes(fold(name));
  return isOfFiles ? undefined : name;
}

/** All the files of one ending are one item, which keeps the call short. */
function changesFor({ action, folder, names }: Question, chosen: Map<string, string>): Change[] {
  const item = (from: string, to = ""): Change =>
    action === "delete" ? { action, path: from } : { action, from, to: to.replace(/\/?$/, "/") };
  return [...Map.groupBy(names, endingOf)].flatMap(([ending, files]): Change[] => {
    const caught =
      /^\.\w+$/.test(ending) && chosen.has(files[0] ?? "") ? names.filter((name) => fold(name).endsWith(ending)) : [];
    const [to, ...others] = new Set(caught.map((name) => chosen.get(name)));
    if (to !== undefined && others.length === 0 && caught.length === files.length)
      return [{ ...item(folder, to), glob: `*${ending}` }];
    return files.filter((name) => chosen.has(name)).map((name) => item(`${folder}/${name}`, chosen.get(name)));
  });
}

/** The changes, or why the files cannot be chosen. Nothing, if the folder itself is meant. */
export async function chooseFiles(question: Question, ask: Ask): Promise<Change[] | string | undefined> {
  const { request, action, folder, names, to = "" } = question;
  const visible = names.filter((name) => !name.startsWith("."));
  const meant = await describeMeant(question, ask);
  const test = testFor(meant, folder, visible);
  // In "the receipts in Receipts", the description is of files, though it is the folder's name.
  const isNamedOnce = fold(request).split(fold(path.basename(folder))).length === 2;
  if (!test && question.mayBeWhole && isNamedOnce && isOfFolder(meant, folder)) return undefined;
  const candidates = test ? groupsOf(visible.filter(test), request, Infinity) : groupsOf(visible, request, SHOWN_NAMES);
  const bytes = Buffer.byteLength(candidates.map(lineOf).join("\n"));
  if (!test && (candidates.length > MOST_JUDGED || bytes > MOST_JUDGED_BYTES))
    return `${folder} holds too many different files to tell which are meant. Ask me for their ending or a part of their names.`;
  const groups = test ? candidates : await judge(question, meant, candidates, ask);
  if (groups.length === 0) return `No file in ${folder} fits "${meant}".`;
  // The model may add a folder of its own below the one that was asked for.
  const usual = asRequested(to, question) ?? asRequested(path.dirname(to), question) ?? to;
  const mayDiffer = action !== "delete" && termsOf(meant).length > 1;
  const chosen = new Map<string, string>();
  for (const group of groups) {
    const own = mayDiffer ? await destinationOf(group, meant, question, ask) : undefined;
    for (const name of group) chosen.set(name, own ?? usual);
  }
  return changesFor(question, chosen);
}
