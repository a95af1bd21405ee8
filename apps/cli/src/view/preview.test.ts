import { expect, test } from "vitest";
import { pagePreview } from "./preview.ts";

test("counts a line as unseen until its last row is shown, and marks rows that go on", () => {
  const pager = pagePreview({ kind: "diff", text: "--- a\n+++ a\n+short\n+0123456789abc\n" }, 10);
  expect([pager.next(2), pager.linesLeft()]).toEqual([["+short", "+01234567"], 1]);
  expect([pager.next(2), pager.linesLeft()]).toEqual([["↪89abc"], 0]);
});

test("keeps blank lines, and the headers of a diff of several files", () => {
  const text = "--- a\n+++ a\n+1\n\n--- b\n+++ b\n+2";
  expect(pagePreview({ kind: "diff", text }, 40).next(10)).toEqual(text.split("\n"));
});

test("a list is wrapped at words and goes on further in, also before a diff", () => {
  const text = "Move to b/\n  a/one.jpg → two.jpg\n--- c\n+++ c\n+one two three four";
  expect(pagePreview({ kind: "diff", text }, 16).next(10).join("\n")).toBe(
    "Move to b/\n  a/one.jpg →\n    two.jpg\n--- c\n+++ c\n+one two three \n↪four",
  );
});

test("lays out only as much of a huge line as is read", () => {
  const pager = pagePreview({ kind: "command", text: "字".repeat(5_000_000) }, 41);
  expect([pager.next(30).length, pager.linesLeft()]).toEqual([30, 1]);
});
