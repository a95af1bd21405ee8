import type { AuditRow } from "@lyra/runtime";
import { defineCommand, EXIT } from "../command.ts";
import { countOf, jsonFlag, limitFlag } from "../flags.ts";
import { localTime, note, plural, print, printJson, printList } from "../output.ts";

const USUAL_ROWS = 40;

export const command = defineCommand({
  flags: { verify: { about: "Check that no row was changed or removed" }, ...limitFlag, ...jsonFlag },
  actions: [
    {
      usage: "",
      about: "Show the newest calls, with what was decided and how they ended",
      async run({ lyra, flags }) {
        if (flags.verify) {
          const found = lyra.audit.verify();
          if (flags.json) printJson(found);
          else if (found.ok)
            print(
              `The audit log is unbroken: ${plural(found.rows, "row")}.${found.rows ? `\nNewest hash: ${found.head}` : ""}`,
            );
          else note(`The audit log was tampered with or damaged. ${found.problem} Trust nothing in it from there on.`);
          return found.ok ? EXIT.done : EXIT.failed;
        }
        const last = countOf("limit", flags.limit) ?? (flags.json ? undefined : USUAL_ROWS);
        const rows = lyra.audit.rows({ last });
        const listed = flags.json ? rows : [...rows];
        const earlier = Array.isArray(listed) ? (listed[0]?.seq ?? 1) - 1 : 0;
        if (earlier > 0) note(`(${plural(earlier, "earlier row")} not shown. Raise --limit, or use --json.)`);
        await printList(flags.json ? rows : oneRowEach(listed), {
          json: flags.json,
          row,
          empty: "The audit log is empty.",
        });
        return EXIT.done;
      },
    },
  ],
  notes: `--json prints every row: a call that ran has one from before it started and one from after. Keep the newest hash somewhere else to show later that the log was not rewritten whole.`,
});

/** Joins each call's intent and outcome. */
function oneRowEach(rows: Iterable<AuditRow>): Iterable<AuditRow> {
  const calls = new Map<string, AuditRow>();
  for (const row of rows) calls.set(row.call, { ...calls.get(row.call), ...row });
  return calls.values();
}

function row({ time, decision, tool, summary, phase, ok, error_code, exit_code }: AuditRow): string[] {
  const ending =
    phase === "intent" ? "no outcome yet" : ok ? `ok${exit_code ? `, exit code ${exit_code}` : ""}` : error_code;
  return [localTime(time), decision, `${tool} (${ending})${summary ? `: ${summary}` : ""}`];
}
