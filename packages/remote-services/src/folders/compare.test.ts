import { spell } from "@lyra/tool-schemas";
import { expect, test } from "vitest";
import { listedTime } from "../transfer/listed-time.ts";
import { compare, standing } from "./compare.ts";

const file = (name, modified = 1000, more = {}) => ({ name, kind: "file", size: 1, modified, ...more });
const folder = (name) => ({ name, kind: "folder" });

function outcome(source, destination, storable = (name) => name) {
  const found = compare(new Map(Object.entries(source)), new Map(Object.entries(destination)), storable);
  return {
    copies: found.copies.map(({ from, to, replaces }) => `${from} ${replaces ? "over" : "to"} ${to}`),
    leftOut: found.leftOut.map(({ name, reason }) => `${name}: ${spell(reason)}`),
  };
}

test.each([
  ["the same time", file("a", 5500), file("a", 5500), "unchanged"],
  ["a server's whole second", file("a", 5500), file("a", 5000), "unchanged"],
  ["the same, fetched back", file("a", 5000), file("a", 5500), "unchanged"],
  ["FAT's even second", file("a", 5500), file("a", 4000), "unchanged"],
  ["an edit within the second, on one device", file("a", 5900), file("a", 5500), "outdated"],
  ["a second later", file("a", 6000), file("a", 5000), "outdated"],
  ["another size", file("a", 5000, { size: 2 }), file("a", 5000), "outdated"],
  ["a later one there, of any size", file("a", 5000, { size: 2 }), file("a", 9000), "newer"],
  ["a listing to the minute", file("a", 119_000), file("a", 60_000, { slack: 60_000 }), "unchanged"],
  ["the next minute", file("a", 120_000, { slack: 60_000 }), file("a", 60_000), "outdated"],
  ["a listed day after the edit here", file("a", 86_400_000, { slack: 86_400_000 }), file("a", 5000), "outdated"],
  [
    "an edit here before the listed minute",
    file("a", 59_000, { size: 2 }),
    file("a", 60_000, { slack: 60_000 }),
    "newer",
  ],
  ["no time", { name: "a", kind: "file", size: 1 }, file("a"), "unchanged"],
])("%s", (_, from, to, verdict) => expect(standing(from, to)).toBe(verdict));

test("names that lead elsewhere are left out", () => {
  const { copies, leftOut } = outcome({ "": ["..", "../x", "a/b", "", "ok", "\uFFFD"].map((name) => file(name)) }, {});
  expect(copies).toEqual(["ok to ok"]);
  expect(leftOut).toHaveLength(5);
});

test("of names that differ in letter case, the one that is there goes on, and none replaces another", () => {
  const source = { "": [file("A", 9000), file("a", 9000), file("b", 9000), folder("docs")], docs: [file("c")] };
  expect(outcome(source, { "": [file("a"), file("B"), folder("Docs")], Docs: [] })).toEqual({
    copies: ["a over a", "docs/c to Docs/c"],
    leftOut: ["A: it could be taken for a there", "b: it could be taken for B there"],
  });
  expect(outcome({ "": [file("e\u0301", 9000)] }, { "": [file("é")] }).copies).toEqual(["e\u0301 over é"]);
});

test("a name that had to change yields to the file that has it", () => {
  expect(outcome({ "": [file("a:b"), file("a_b"), file("c:d")] }, {}, (name) => name.replace(":", "_"))).toEqual({
    copies: ["a_b to a_b", "c:d to c_d"],
    leftOut: ["a:b: it could be taken for a_b there"],
  });
});

test.each([
  ["Dec 30 08:05", "2025-12-30T08:05", 60_000],
  ["Jan  2 08:05", "2026-01-02T08:05", 60_000],
  ["May  6  2024", "2024-05-06T00:00", 86_400_000],
  ["05-06-24 01:30PM", "2024-05-06T13:30", 60_000],
])("FTP's %s", (text, time, slack) => {
  expect(listedTime(text, Date.parse("2026-01-03T00:00Z"))).toEqual({ modified: Date.parse(`${time}Z`), slack });
});
