// What the last release's manual shows. An addition needs no edit. To remove something on purpose, delete it from
// `public-surface.txt` and give the upgrade step in a changeset.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { membersOf, overview, shownInManual } from "./released/surface.ts";

const root = path.join(import.meta.dirname, "..");
const pinFile = path.join(import.meta.dirname, "public-surface.txt");

function broken(released: string[], present: string[]) {
  const kept = new Set(present);
  const needs = new Map(present.map((line) => line.split(" needs: ") as [string, string]));
  return released.filter((line) => {
    const [at, before] = line.split(" needs: ");
    const fewer =
      before &&
      needs
        .get(at!)
        ?.split(" ")
        .every((name) => `nothing ${before}`.split(" ").includes(name));
    // Opening a set of words to any string adds to it.
    return !kept.has(line) && !kept.has(line.replace(/: ".*"$/, ": string")) && !fewer;
  });
}

test("a member that is gone or newly required breaks the promise, and an addition does not", () => {
  const released = ["A.b: string", "A needs: b c"];
  expect(broken(released, ["A.b: string", "A.d: number", "A needs: b"])).toEqual([]);
  expect(broken(released, ["A.b: number", "A needs: b c d"])).toEqual(released);
});

test("every export, command, flag and tool argument that the release's manual shows is still there", async () => {
  const pinned = fs.readFileSync(pinFile, "utf8").trimEnd().split("\n");
  const gone = broken(pinned.flatMap(membersOf), (await overview(root)).flatMap(membersOf));
  expect(gone, "If this is meant, edit test/public-surface.txt and add a changeset").toEqual([]);
  // Set by `npm run release:version`.
  if (process.env.LYRA_PIN) fs.writeFileSync(pinFile, `${(await overview(root, shownInManual(root))).join("\n")}\n`);
});
