import * as fc from "fast-check";
import { expect, it } from "vitest";
import { familyName, safeNames } from "./names.ts";

it("keeps good names, and mends the rest readably", () => {
  expect([...safeNames(["get_guide", "files/read", "get.guide"], `${familyName("docs")}__`).keys()]).toEqual([
    "mcp__docs__get_guide",
    "mcp__docs__files_read",
    expect.stringMatching(/^mcp__docs__get_guide-\w{8}$/),
  ]);
});

it("gives every tool of every server a safe name of its own", async () => {
  const unit = fc.constantFrom("a", "_", "__", "-", ".", " ", "天", "气", "x".repeat(30));
  const names = fc.uniqueArray(fc.string({ unit, minLength: 1, maxLength: 4 }), { maxLength: 12 });
  const property = fc.property(names, names, (servers, tools) => {
    const all = servers.flatMap((server) => [...safeNames(tools, `${familyName(server)}__`).keys()]);
    expect(new Set(all).size).toBe(servers.length * tools.length);
    expect(all.filter((name) => !/^[a-z][\w-]{0,63}$/.test(name))).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
