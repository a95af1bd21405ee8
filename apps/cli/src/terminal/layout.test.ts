import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fit, hardWrap, widthOf, wrap } from "./layout.ts";

test("English breaks between words, and Chinese anywhere but before its punctuation", () => {
  expect(wrap("one two three\nfour", 8)).toEqual(["one two", "three", "four"]);
  expect(wrap("把 a.md 里的内容整理好了。（完成）", 12)).toEqual(["把 a.md 里的", "内容整理好", "了。（完成）"]);
});

test("counts columns, not characters", () => {
  const texts = ["ab", "\x1b[1m中文\x1b[22m", "e\u0301", "✓", "✅", "❤️", "👩‍👩‍👧", "👍🏽", "🇨🇳", "한"];
  expect(texts.map(widthOf)).toEqual([2, 4, 1, 1, 2, 2, 2, 2, 2, 2]);
});

test("a colour is closed at the end of a row and opened again on the next", () => {
  expect(wrap("\x1b[31mred text\x1b[39m on", 4)).toEqual(["\x1b[31mred\x1b[39m", "\x1b[31mtext\x1b[39m", "on"]);
});

test("no row is too wide, and nothing is lost", async () => {
  const text = fc.string({ unit: fc.constantFrom("a", "word", " ", "中", "。", "（", "e\u0301", "👩‍👩‍👧", "🇨🇳", "/") });
  const property = fc.property(text, fc.integer({ min: 4, max: 20 }), (line, width) => {
    for (const row of [...wrap(line, width), ...hardWrap(line, width), fit(line, width)])
      expect(widthOf(row)).toBeLessThanOrEqual(width);
    expect(hardWrap(line, width).join("")).toBe(line);
    expect(wrap(line, width).join("").replaceAll(" ", "")).toBe(line.replaceAll(" ", ""));
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
