import * as fc from "fast-check";
import { expect, test } from "vitest";
import { finder } from "./find.ts";

const runs = (most: number) =>
  fc.array(fc.constantFrom("a".repeat(130), "a", "b"), { minLength: 1, maxLength: most }).map((all) => all.join(""));

test("finds what indexOf finds", async () => {
  const agrees = fc.property(runs(9), runs(9), runs(9), fc.nat(300), (before, part, after, from) => {
    for (const text of [before + after, before + part + after])
      expect(finder(text, part)(from)).toBe(text.indexOf(part, from));
  });
  await fc.assert(agrees, { seed: 1, numRuns: 1000 });
});

test("comes to an end on a long near miss in repetitive text", () => {
  const half = "0,".repeat(100_000);
  expect(finder("0,".repeat(4_000_000), `${half}1,${half}`)()).toBe(-1);
});
