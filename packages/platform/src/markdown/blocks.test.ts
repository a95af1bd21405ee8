import * as fc from "fast-check";
import { expect, test } from "vitest";
import { tableRow, unescapedCell } from "./blocks.ts";

test("a cell that spells out a line break reads differently from one that has it", () => {
  expect(tableRow(["a<br>b", "a\nb", "a|b"], 0)).toBe("| a\\<br>b | a<br>b | a\\|b |");
});

test("the lines of any cell can be had back from its row", () => {
  const line = fc.string({ unit: fc.constantFrom("a", "\\", "|", "<br>", "<", "a b"), minLength: 1 });
  const cell = fc.array(line, { minLength: 1 }).map((lines) => lines.join("\n"));
  fc.assert(
    fc.property(fc.array(cell, { minLength: 1 }), (cells) => {
      expect(tableRow(cells, 0).slice(2, -2).split(" | ").map(unescapedCell)).toEqual(cells);
    }),
    { seed: 1 },
  );
});
