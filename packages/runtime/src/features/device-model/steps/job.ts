// What kind of job a request is. Asked apart from the tools and the conversation, a small model tells that well.
import { oneLineOf } from "./grammar.ts";
import type { Dialogue } from "./prompt.ts";

/** Has the model go on from `begun` after a prompt of its own, held to a grammar. */
export type Ask = (system: string, dialogue: Dialogue, begun: string, grammar: string) => Promise<string>;

/** The shortcut that does each, if one does. */
const JOBS: Record<string, string | undefined> = {
  "move files": "move_files",
  "copy files": "copy_files",
  "delete files": "delete_files",
  "rename files": "rename_files",
  "change text inside files": "replace_in_files",
  "answer a question": undefined,
  "write a new file": undefined,
  "zip or unzip": undefined,
  "something else": undefined,
};
const CHOICES = ["by kind or name", "by date", "by size", "by content"] as const;

export interface Job {
  shortcut?: string;
  /** How the request chooses the files. */
  chosen: (typeof CHOICES)[number];
}

const SYSTEM = `Classify the request.\nJob: ${Object.keys(JOBS).join(", ")}.\nChosen: ${CHOICES.join(", ")}.`;
const EXAMPLES = [
  "Request: Clear out last week's slides in Talks.",
  "Job: delete files\nChosen: by date",
  "Request: 资料 里哪个文件最大？",
  "Job: answer a question\nChosen: by size",
  "Request: Take the e-books out of Talks and into Shelf.",
  "Job: move files\nChosen: by kind or name",
];

export async function classify(request: string, ask: Ask): Promise<Job> {
  const dialogue = [...EXAMPLES, `Request: ${request}`];
  const job = await ask(SYSTEM, dialogue, "Job:", oneLineOf(Object.keys(JOBS)));
  const chosen = await ask(SYSTEM, dialogue, `Job:${job}Chosen:`, oneLineOf([...CHOICES]));
  return { shortcut: JOBS[job.trim()], chosen: CHOICES.find((each) => each === chosen.trim()) ?? CHOICES[0] };
}
