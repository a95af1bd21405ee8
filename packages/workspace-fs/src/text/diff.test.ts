import { applyPatch } from "diff";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { describeChange } from "./diff.ts";

const numbered = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => `${line(index)}\n`).join("");

test("a diff turns the old text into the new", async () => {
  const text = fc.string({ unit: fc.constantFrom("a\n", "b\n", "\n", "c"), maxLength: 20, size: "max" });
  const property = fc.asyncProperty(text, text, text, text, async (head, old, now, tail) => {
    fc.pre(old !== now);
    const { diff } = await describeChange("f", head + old + tail, head + now + tail);
    expect(applyPatch(head + old + tail, diff)).toBe(head + now + tail);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test("a wholly rewritten 16 MiB file has exact counts and a cut diff that shows both sides", async () => {
  const change = await describeChange(
    "f",
    numbered(400_000, (i) => `old ${i}`.padEnd(40)),
    numbered(400_001, (i) => `new ${i}`.padEnd(40)),
  );
  expect(change).toMatchObject({ removed: 400_000, added: 400_001 });
  expect(change.diff).toMatch(/^-old 0.*^\\ Cut.*^\+new 0.*^\\ Cut/ms);
  expect(change.diff.length).toBeLessThan(140_000);
});

test("thousands of scattered changes are counted as such", async () => {
  const change = await describeChange(
    "f",
    numbered(30_000, String),
    numbered(30_000, (i) => (i % 10 ? `${i}` : "x")),
  );
  expect(change).toMatchObject({ removed: 3000, added: 3000 });
});

test("a change deep in a very long line is shown", async () => {
  const pad = "x".repeat(500_000);
  expect((await describeChange("f", `${pad}old${pad}`, `${pad}new${pad}`)).diff).toMatch(/^-…x+old.*^\+…x+new/ms);
});
