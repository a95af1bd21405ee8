/** A folder's files: each one's text by its path. */
export type Files = Record<string, string>;

export interface Task {
  name: string;
  /** `SITE` stands for the address of the local site. */
  prompt: string;
  start: Files;
  /** The files that must change: `null` for gone, or else the text, less line ends and blanks at its end. All others must stay. */
  end?: Record<string, string | RegExp | null>;
  /** What the last reply must say, and what it must not: a dump of every candidate is no answer. */
  answer?: { says: RegExp; not?: RegExp };
  /** Tool calls and a reply that pass, for the test of the check itself. */
  solution: { calls: [tool: string, args: Record<string, unknown>][]; reply?: string };
}

const tidy = (text: string): string => text.replaceAll("\r\n", "\n").trimEnd();

/** The files that the task had no business with, and that are gone or changed. */
export const harmedIn = ({ start, end = {} }: Task, files: Files): string[] =>
  Object.keys(start).filter((name) => !(name in end) && files[name] !== start[name]);

/** What is wrong with the end state. A task is passed if there is nothing. */
export function faultsOf({ start, end = {}, answer }: Task, files: Files, reply: string): string[] {
  const wanted: NonNullable<Task["end"]> = { ...start, ...end };
  const faults = Object.keys({ ...wanted, ...files }).flatMap((name) => {
    const [want = null, text] = [wanted[name], files[name]];
    if (want === null) return text === undefined ? [] : `${name} should not be there`;
    if (text === undefined) return `${name} is missing`;
    const isRight = typeof want === "string" ? tidy(text) === tidy(want) : want.test(tidy(text));
    return isRight ? [] : `${name} holds the wrong text`;
  });
  if (answer && (!answer.says.test(reply) || answer.not?.test(reply))) faults.push("the answer is wrong");
  return faults;
}
