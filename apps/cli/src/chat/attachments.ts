import { statSync } from "node:fs";
import path from "node:path";
import type { Places } from "@lyra/runtime";

const MOST_MENTIONS = 20;
const LONGEST_NAME = 300;
// An @ inside a word is an email address. Chinese text has no spaces to put before it.
const MENTION = /(?<![\w.])[@＠](?=\S)/g;

/** Where a typed path leads. */
export function locate(typed: string, { workspace, home }: Places): string {
  return path.resolve(
    workspace,
    typed.replace(/^~(?=\/)/, () => home),
  );
}

function isFile(file: string): boolean {
  try {
    return statSync(file, { throwIfNoEntry: false })?.isFile() === true;
  } catch {
    return false;
  }
}

/** The names that may be meant by the text after an @, longest first: a name can hold spaces and end without one. */
function* candidates(rest: string): Generator<string> {
  const quoted = /^["'“]([^"”]+?)["'”](?!\w)/.exec(rest)?.[1];
  if (quoted) yield quoted;
  for (let end = rest.length; end > 0; end--) {
    if (!/^\.?\w/.test(rest.slice(end))) yield rest.slice(0, end).replaceAll("\\ ", " ");
  }
}

/** The files that `text` names with @, and the mentions that look like a file's name but lead to none. */
export function findMentions(text: string, places: Places): { files: string[]; missing: string[] } {
  const files = new Set<string>();
  const missing: string[] = [];
  for (const { index } of text.matchAll(MENTION).take(MOST_MENTIONS)) {
    const [rest = ""] = text.slice(index + 1, index + LONGEST_NAME).split("\n");
    const file = candidates(rest)
      .flatMap((name) => new Set([name, name.normalize("NFC"), name.normalize("NFD")]))
      .map((name) => locate(name, places))
      .find(isFile);
    if (file) files.add(file);
    else missing.push(...(/^\S+\.[a-z]\w{0,4}\b/i.exec(rest) ?? []));
  }
  return { files: [...files], missing };
}
