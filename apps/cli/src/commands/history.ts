import { writeFile } from "node:fs/promises";
import { codeOf } from "@lyra/platform";
import { transcript } from "@lyra/runtime/internal";
import { defineCommand, EXIT } from "../command.ts";
import { approvalFlags, countOf, jsonFlag, limitFlag } from "../flags.ts";
import { localTime, note, print, printEach, printJson, printList } from "../output.ts";

const USUAL_LIMIT = 20;

export const command = defineCommand({
  flags: {
    turns: { about: "With rewind: how many of your messages to leave out (1)", value: "N" },
    files: { about: "With rewind: also undo what those turns changed" },
    ...limitFlag,
    ...jsonFlag,
    ...approvalFlags,
    yes: { short: "y", about: "Delete, or undo, without asking" },
  },
  actions: [
    {
      usage: "[list]",
      about: "List conversations, newest first",
      run: ({ lyra, flags }) =>
        printSome((limit) => lyra.history.list({ limit }), flags, {
          row: ({ id, updated, title, branch }) => [id, localTime(updated), branch ? `${title} (branch)` : title],
          empty: "There are no conversations yet.",
        }),
    },
    {
      usage: "search WORDS...",
      about: "Find messages that hold every word",
      run: ({ lyra, flags }, ...words) =>
        printSome((limit) => lyra.history.search(words.join(" "), { limit }), flags, {
          row: ({ conversation_id, time, text }) => [conversation_id, localTime(time), text.replace(/\s+/g, " ")],
          empty: "No message holds those words.",
        }),
    },
    {
      usage: "show ID",
      about: "Show one conversation",
      async run(cli, id) {
        const { lyra, flags } = cli;
        const messages = lyra.history.each(id, { last: countOf("limit", flags.limit) });
        if (flags.json) return printEach(messages, printJson);
        if (!cli.interactive || !process.stdout.isTTY) return printEach(transcript(lyra.history, id), print);
        const [screen, { replayRows }] = [await cli.screen(), await import("../view/replay.ts")];
        screen.print(replayRows(messages, screen.width(), lyra.history.endings(id)));
      },
    },
    {
      usage: "export ID [FILE]",
      about: "Write one as Markdown, to FILE or to the output",
      async run({ lyra }, id, file?: string) {
        const markdown = transcript(lyra.history, lyra.history.get(id).id);
        if (file === undefined || file === "-") return printEach(markdown, print);
        try {
          await writeFile(file, markdown, { flag: "wx" });
        } catch (error) {
          const problem = codeOf(error) === "EEXIST" ? "already exists" : `cannot be written (${codeOf(error)})`;
          throw new Error(`${file} ${problem}. Name another file.`);
        }
        note(`Wrote ${file}`);
      },
    },
    {
      usage: "rewind ID",
      about: "Make a branch without the last turns; the old one stays",
      async run({ lyra, flags, attendant, stopSignal }, id) {
        const point = { turns: countOf("turns", flags.turns), files: flags.files };
        const { conversation, undone } = await lyra.rewind(id, point, { ...attendant, signal: stopSignal() });
        if (undone) note(undone.error || String(undone.content));
        if (flags.json) return printJson({ conversation });
        print(conversation);
        note(`Go on with: lyra --resume ${conversation}`);
      },
    },
    {
      usage: "delete ID",
      about: "Delete one for good",
      async run({ lyra, confirm }, typed) {
        const { id, title } = lyra.history.get(typed);
        const others = lyra.history.versions(id).filter((other) => other !== id);
        if (!(await confirm(`Delete "${title}" for good?`))) return EXIT.failed;
        lyra.history.delete(id);
        note(`Deleted ${id}.`);
        if (others.length > 0) note(`Its other versions stay, with the messages that they share: ${others.join(", ")}`);
        return EXIT.done;
      },
    },
  ],
  notes: "The start of an id is enough. Go on with a conversation by: lyra --resume ID",
});

async function printSome<Item>(
  find: (limit: number) => Item[],
  flags: { limit?: string; json?: boolean },
  look: { row(item: Item): string[]; empty: string },
): Promise<void> {
  const limit = countOf("limit", flags.limit) ?? USUAL_LIMIT;
  const items = find(limit + 1);
  await printList(items.slice(0, limit), { ...look, json: flags.json });
  if (items.length > limit) note("(There are more. Raise --limit to see them.)");
}
