import path from "node:path";
import { setImmediate } from "node:timers/promises";
import { clip, formatBytes, messageOf } from "@lyra/platform";
import { LyraError, say, type Tool } from "@lyra/tool-schemas";
import { attempt } from "../disk/failures.ts";
import { readItem } from "../disk/item.ts";
import { MAX_TEXT_BYTES } from "../disk/read.ts";
import { type Area, readPlan, resolve } from "../scope/area.ts";
import { existing, existingFile } from "../scope/expect.ts";
import { DISK, type View } from "../scope/view.ts";
import { walk } from "../scope/walk.ts";
import { byteOrderMark, decodeText } from "../text/encoding.ts";
import { countLines, endOfLine, withLineEnds } from "../text/lines.ts";
import { fileTool, type Schemas } from "./define.ts";

const MAX_MATCHES = 100;
const MAX_SCRIPT_MATCHES = 100_000;
/** A script gets long lines whole, up to this many characters of them in all. */
const MAX_SCRIPT_LENGTH = MAX_TEXT_BYTES;
const MAX_PATTERN_LENGTH = 2000;
const EXCERPT_LENGTH = 240;
// Nothing else runs during a step, so steps are short, and a cancel is heard between them.
const STEP_TIMEOUT_MS = 2000;
const STEP_LENGTH = 1024 * 1024;
const MAX_UNWATCHED_STEPS = 100_000_000;
const SNIFFED_BYTES = 8192;

function compile(query: string, regex = false): RegExp {
  // An accent can be one character or two, and both look the same.
  const forms = new Set([query, query.normalize("NFC"), query.normalize("NFD")]);
  const literal = (form: string): string => form.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const source = regex ? query : [...forms].map(literal).join("|");
  const flags = /\p{Lu}/u.test(source.replace(/\\[pP]\{.*?\}|\\./g, "")) ? "" : "i";
  try {
    // Unicode mode refuses harmless escapes such as `\-`, so only a pattern that needs it gets it.
    return new RegExp(source, /\\[pPu]\{|[^\0-\uFFFF]/u.test(source) ? `${flags}u` : flags);
  } catch (error) {
    throw new LyraError("bad_arguments", `${clip(messageOf(error), 300)}. Mend the query, or leave regex out.`);
  }
}

/** Makes a function that runs work under a time limit, which can stop even a regular expression. */
async function createWatchdog(): Promise<<T>(work: () => T) => T> {
  const vm = await import("node:vm");
  const [context, script] = [vm.createContext(), new vm.Script("work()")];
  return (work) => {
    context.work = work;
    try {
      return script.runInContext(context, { timeout: STEP_TIMEOUT_MS });
    } catch (error) {
      // The timeout is made in the other context, so it is no instance of our Error.
      if ((error as { code?: string }).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
      throw new LyraError("timeout", say`The query, the glob or a .gitignore pattern takes too long.`, {
        instruction: "Use a simpler one.",
      });
    }
  };
}

/** How many characters of long lines may still be given whole, and how many such lines were cut. */
interface LongLines {
  room: number;
  cut: number;
}

function excerpt(line: string, at: number, long: LongLines): string {
  if (line.length <= EXCERPT_LENGTH) return line;
  if (line.length <= long.room) {
    long.room -= line.length;
    return line;
  }
  long.cut++;
  const start = Math.max(0, at - EXCERPT_LENGTH / 3);
  return `${start > 0 ? "…" : ""}${clip(line.slice(start), EXCERPT_LENGTH)}`;
}

function matchingLines(text: string, first: number, pattern: RegExp, limit: number, long: LongLines): string[] {
  const found: string[] = [];
  for (let [offset, number] = [0, first]; offset < text.length && found.length < limit; number++) {
    const line = text.slice(offset, endOfLine(text, offset));
    offset += line.length + 1;
    const at = line.search(pattern);
    if (at !== -1) found.push(`${number}: ${excerpt(line, at, long).toWellFormed()}`);
  }
  return found;
}

/** A file's text, if it is no binary file, and what kept it from being searched in full. */
async function searchable(view: View, real: string): Promise<{ text?: string; problem?: string }> {
  const content = view === DISK ? { file: real } : attempt(() => view.item(real));
  const head = content && attempt(() => readItem(content, SNIFFED_BYTES));
  if (!head) return { problem: "Could not be read" };
  if (head.includes(0) && !byteOrderMark(head)) return {};
  const bytes =
    head.length < SNIFFED_BYTES
      ? head
      : attempt(() => (view.item(real)?.size ?? 0) <= MAX_TEXT_BYTES && readItem(content, MAX_TEXT_BYTES));
  if (!bytes) return { problem: `Not searched, being over ${formatBytes(MAX_TEXT_BYTES)}` };
  const file = await decodeText(bytes);
  return file ?? { text: bytes.toString(), problem: "Not UTF-8, so only ASCII can match (read with encoding)" };
}

export function searchText(area: Area, schemas: Schemas): Tool {
  return fileTool(schemas.searchText, (args, context) => {
    if (Math.max(args.query.length, args.glob?.length ?? 0) > MAX_PATTERN_LENGTH || /[\r\n]/.test(args.query))
      throw new LyraError("bad_arguments", `Search for part of one line, in at most ${MAX_PATTERN_LENGTH} characters.`);
    const most = context.draft ? MAX_SCRIPT_MATCHES : MAX_MATCHES;
    const pattern = compile(args.query, args.regex);
    const start = existing(resolve(area, context, args.path ?? "."));
    if (start.item.kind !== "folder") existingFile(start);

    return readPlan(area, say`Search for "${clip(args.query, 80)}" in`, start, async () => {
      const [{ createFilter }, watched] = await Promise.all([import("./search-filter.ts"), createWatchdog()]);
      const { bounds, view } = start;
      const filter = createFilter(start, args.glob);
      const matches: string[] = [];
      const long = { room: context.draft ? MAX_SCRIPT_LENGTH : 0, cut: 0 };
      const problems = new Map<string, string[]>();

      async function search(real: string): Promise<boolean> {
        const { text, problem } = await searchable(view, real);
        const shown = path.relative(bounds.root, real);
        if (problem) problems.get(problem)?.push(shown) ?? problems.set(problem, [shown]);
        // The watchdog costs a thread, which most files can do without: this test is short for plain text.
        if (!text || (!args.regex && text.length * args.query.length < MAX_UNWATCHED_STEPS && !pattern.test(text)))
          return false;
        const plain = withLineEnds(text, "\n");
        for (let [offset, first] = [0, 1]; offset < plain.length && matches.length <= most; ) {
          if (offset > 0) await setImmediate(undefined, { signal: context.signal });
          const part = plain.slice(offset, endOfLine(plain, offset + STEP_LENGTH) + 1);
          const lines = watched(() => matchingLines(part, first, pattern, most + 1 - matches.length, long));
          matches.push(...lines.map((line) => `${shown}:${line}`));
          [offset, first] = [offset + part.length, first + countLines(part)];
        }
        return matches.length > most;
      }

      const notes =
        start.item.kind === "file"
          ? await search(start.real).then((): string[] => [])
          : await walk({
              start,
              signal: context.signal,
              choose: (folder, entries) => watched(() => filter(folder, entries)),
              visit: (real, entry) => entry.isFile() && search(real),
            });
      if (matches.length > most) notes.push(`Cut at ${most} matches. Narrow the query, path or glob.`);
      if (context.draft && long.cut > 0)
        notes.push(`${long.cut} long line(s) are cut, as the result is too large. Read those files for all of them.`);
      for (const [problem, files] of problems)
        notes.push(
          `${problem}: ${files.slice(0, 5).join(", ")}${files.length > 5 ? ` and ${files.length - 5} more` : ""}.`,
        );
      return {
        content: { matches: matches.slice(0, most), ...(notes.length > 0 && { note: notes.join(" ") }) },
      };
    });
  });
}
