import type { AuditRow, Lyra } from "@lyra/runtime";
import { defineCommand, EXIT } from "../command.ts";
import { countOf, jsonFlag, limitFlag } from "../flags.ts";
import { localTime, note, plural, print, printJson, printList } from "../output.ts";

const USUAL_CALLS = 20;

export const command = defineCommand({
  flags: { verify: { about: "Check that no row was changed or removed" }, ...limitFlag, ...jsonFlag },
  actions: [
    {
      usage: "",
      about: "Show the newest calls, with what was decided and how they ended",
      async run({ lyra, flags }) {
        if (flags.verify) return verify(lyra, flags.json);
        const last = countOf("limit", flags.limit);
        const rows = flags.json ? lyra.audit.rows({ last }) : newestCalls(lyra, last ?? USUAL_CALLS);
        await printList(rows, { json: flags.json, row, empty: "The audit log is empty." });
        return EXIT.done;
      },
    },
  ],
  notes: `--json prints every row: a call that ran has one from before it started and one from after. Keep the newest hash somewhere else to show later that the log was not rewritten whole.`,
});

function verify({ audit }: Lyra, json?: boolean): number {
  const found = audit.verify();
  if (json) printJson(found);
  else if (!found.ok) note(`The audit log was tampered with or damaged. ${found.problem} Trust nothing from there on.`);
  else print(`The audit log is unbroken: ${plural(found.rows, "row")}.\n${found.head && `Newest hash: ${found.head}`}`);
  return found.ok ? EXIT.done : EXIT.failed;
}

/** One row for each call, its intent and outcome joined. */
function newestCalls({ audit }: Lyra, count: number): AuditRow[] {
  const calls = new Map<string, AuditRow>();
  for (const row of audit.rows({ last: 2 * count + 1 })) calls.set(row.call, { ...calls.get(row.call), ...row });
  if (calls.size > count) note("(There are earlier calls. Raise --limit, or use --json.)");
  return [...calls.values()].slice(-count);
}

function row({ time, decision, tool, summary, phase, ok, error_code, exit_code }: AuditRow): string[] {
  const ending =
    phase === "intent" ? "no outcome yet" : ok ? `ok${exit_code ? `, exit code ${exit_code}` : ""}` : error_code;
  return [localTime(time), decision, `${tool} (${ending})${summary ? `: ${summary}` : ""}`];
}
