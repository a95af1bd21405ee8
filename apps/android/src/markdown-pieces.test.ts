import { expect, test } from "vitest";
import { LONGEST_PIECE, markdownPieces } from "./markdown-pieces.ts";

test("long Markdown is cut between blocks, and never inside code", () => {
  const text = "## Day\r\n\r\n- a\r\n\r\n  more\r\n\r\n```sh\r\n# one\r\n\r\n# two\r\n```\r\n\r\n".repeat(4000);
  const pieces = markdownPieces(text);
  expect(pieces.join("") === text).toBe(true);
  expect(pieces.length).toBeGreaterThan(3);
  for (const piece of pieces) {
    expect(piece.length).toBeLessThanOrEqual(LONGEST_PIECE);
    expect(piece).toMatch(/^(## Day|- a|```sh)/);
  }
});

test.each([
  ["table", "| a | b |\n| --- | --: |\n", "| 1 | 2 |\n"],
  ["block of code", "```sh\n", "# 123\n\n"],
])("a %s that is too long goes on under its first lines", (_, head, line) => {
  const [first, ...rest] = markdownPieces(`Intro\n\n${head}${line.repeat(20_000)}`);
  expect(first).toBe("Intro\n\n");
  expect(rest.length).toBeGreaterThan(1);
  expect(rest.every((piece) => piece.startsWith(head))).toBe(true);
  expect(rest.map((piece) => piece.slice(head.length)).join("") === line.repeat(20_000)).toBe(true);
});
