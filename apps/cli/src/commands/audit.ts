import { plural } from "@lyra/platform";
import type { AuditCall, Lyra } from "@lyra/runtime";
import { contentOf, targetOf } from "@lyra/runtime/internal";
import { defineCommand, EXIT } from "../command.ts";
import { countOf, jsonFlag, limitFlag } from "../flags.ts";
import { nameOf } from "../origin.ts";
import { localTime, note, print, printJson, printList } from "../output.ts";

const USUAL_CALLS = 20;

const filters = {
  file: { value: "PATH", about: "Only calls that changed this file or folder" },
  tool: { value: "NAME", about: "Only calls of this tool" },
  conversation: { value: "ID", about: "Only calls in this conversation" },
  from: { value: "WHO", choices: ["owner", "chat", "schedule", "mcp", "tool"], about: "Only calls by" },
  only: { value: "KIND", choices: ["changes", "refused", "failed"], about: "Only calls of one kind" },
  since: { value: "TIME", about: "From this date or time" },
  until: { value: "TIME", about: "Up to this date or time" },
} as const;

export const command = defineCommand({
  flags: {
    verify: { about: "Check that no row was changed or removed" },
    archive: { value: "DAYS", about: "Move rows older than this to gzipped files" },
    ...filters,
    ...limitFlag,
    ...jsonFlag,
  },
  actions: [
    {
      usage: "[WORDS...]",
      about: "Show the newest calls, or those with these words: who made each, and how it ended",
      async run({ lyra, flags }, ...words) {
        if (flags.verify) return verify(lyra, flags.json);
        if (flags.archive !== undefined) return archive(lyra, countOf("archive", flags.archive) ?? 0);
        const { file, tool, conversation, from, only, since, until, json } = flags;
        const filter = { words: words.join(" "), file, tool, conversation, from, only, since, until };
        const [filtered, given] = [Object.values(filter).some(Boolean), countOf("limit", flags.limit)];
        if (json && !filtered) {
          await printList(lyra.audit.rows({ last: given }), { json, row: () => [], empty: "The audit log is empty." });
          return EXIT.done;
        }
        const limit = given ?? (json ? Number.POSITIVE_INFINITY : USUAL_CALLS);
        const calls = await lyra.audit.search({ ...filter, limit: limit + 1 });
        if (calls.length > limit) note("(There are earlier calls. Raise --limit, or use --json.)");
        const empty = filtered ? "No call matches." : "The audit log is empty.";
        await printList(calls.slice(0, limit).reverse(), { json, row: (call) => row(lyra, call), empty });
        return EXIT.done;
      },
    },
  ],
  notes: `--json prints every row: a call that ran has one from before it started and one from after. With words or a filter it prints each call once. Keep the newest hash somewhere else to show later that the log was not rewritten whole.

  lyra audit --file budget.csv
  lyra audit invoice --only refused --since 2026-03-01`,
});

async function archive({ audit }: Lyra, days: number): Promise<number> {
  const before = new Date(Math.max(0, Date.now() - days * 86_400_000));
  const { rows, folder } = await contentOf<{ rows: number; folder: string }>(audit.archive(before));
  print(rows ? `Moved ${plural(rows, "row")} to ${folder}.` : `No row is older than ${plural(days, "day")}.`);
  return EXIT.done;
}

function verify({ audit }: Lyra, json?: boolean): number {
  const found = audit.verify();
  if (json) printJson(found);
  else if (!found.ok) note(`The audit log was tampered with or damaged. ${found.problem} Trust nothing from there on.`);
  else print(`The audit log is unbroken: ${plural(found.rows, "row")}.\n${found.head && `Newest hash: ${found.head}`}`);
  if (found.ok && found.unchecked)
    note(`${plural(found.unchecked, "archived row")} went unchecked: put their files back in audit-archive/.`);
  return found.ok ? EXIT.done : EXIT.failed;
}

function who(lyra: Lyra, { from, client, conversation }: AuditCall): string {
  if (from === "owner") return "you";
  return [from, conversation ? nameOf(lyra, conversation) : client && `"${client}"`].filter(Boolean).join(" ");
}

function row(lyra: Lyra, call: AuditCall): string[] {
  const { time, decision, tool, summary, phase, ok, error_code, exit_code } = call;
  const ending =
    phase === "intent" ? "no outcome yet" : ok ? `ok${exit_code ? `, exit code ${exit_code}` : ""}` : error_code;
  const files = call.files?.map(({ path }) => path).join(", ");
  const what = call.erased ? `${files ? `${files} ` : ""}(text erased)` : (summary ?? targetOf(call.arguments));
  return [localTime(time), decision, `${tool} (${ending}), by ${who(lyra, call)}${what ? `: ${what}` : ""}`];
}
