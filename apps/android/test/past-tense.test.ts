import { joined, say, spell } from "@lyra/tool-schemas";
import { expect, test } from "vitest";
import { inPastTense } from "../web/text/past-tense.ts";

const totals = joined([say`${say`Delete`} ${say`1 file`}`, say`${say`copy`} ${say`2 files`}`], ", ");

test.each([
  [say`${say`Read`} ${"Move it.md"}`, "Read Move it.md"],
  [say`${totals} in ${"Make"}`, "Deleted 1 file, copied 2 files in Make"],
  [say`${"tidy"}: ${totals}`, "tidy: Deleted 1 file, copied 2 files"],
  [say`${say`Undo`}${say` in part`}: ${say`Move 3 files`}`, "Undid in part: Move 3 files"],
  [say`Send "${"Stop"}" to ${joined(["a", "b"], ", ")}`, 'Sent "Stop" to a, b'],
  [
    joined([totals, say`${say`Send ${"a"}`}, and 2 more like it`], "; "),
    "Deleted 1 file, copied 2 files; Sent a, and 2 more like it",
  ],
  [say`Unset ${"model"}`, "Unset model"],
  [say`Begin a sign-in`, "Began a sign-in"],
  ["Search the mail", "Searched the mail"],
  ["Stop job-1", "Stopped job-1"],
  ['my_tool {"a":1}', 'my_tool {"a":1}'],
])("only the verbs change: %s", (summary, expected) => {
  expect(spell(inPastTense(summary))).toBe(expected);
});
