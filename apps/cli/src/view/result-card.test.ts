import { stripVTControlCharacters } from "node:util";
import { expect, test } from "vitest";
import { resultCard } from "./result-card.ts";

function details(tool, count, options) {
  const file_changes = Array.from({ length: count }, (_, index) => ({ path: `f${index}`, added: 0, removed: 0 }));
  const result = { ok: true, tool, content: "Moved 200 files.\n83 to a/", file_changes };
  return resultCard(result, 60, options)
    .slice(1)
    .map((row) => stripVTControlCharacters(row).trim());
}

test("a bulk change ends in its totals, unless they were just printed", () => {
  expect(details("global_change_files", 400)).toEqual(["Moved 200 files."]);
  expect(details("undo", 400, { brief: false })).toEqual([]);
});

test("a few files are named, as are the first of a command's", () => {
  expect(details("change_files", 2)).toEqual(["f0", "f1"]);
  expect(details("run_command", 10).slice(-2)).toEqual(["f7", "and 2 more paths"]);
});

test("a move is one line, and a deleted file is called so", () => {
  const file_changes = [
    { path: "a", action: "moved", to: "b/a" },
    { path: "b/a", action: "moved", from: "a" },
    { path: "c", action: "deleted", removed: 1 },
    { path: "video.mp4", action: "deleted", lost: true },
  ];
  const rows = resultCard({ ok: true, tool: "run_command", content: "", file_changes }, 60).slice(1);
  expect(rows.map((row) => stripVTControlCharacters(row).trim())).toEqual([
    "a → b/a",
    "c deleted",
    "video.mp4 deleted for good",
  ]);
});
