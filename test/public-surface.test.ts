// What users build on. Both lists are the last release's: an addition needs no edit, and `--update` changes neither.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { declarations } from "./released/declarations.ts";
import { flags, membersOf, overview, routes } from "./released/surface.ts";

const root = path.join(import.meta.dirname, "..");
const read = (name: string) =>
  fs
    .readFileSync(path.join(root, "test", name), "utf8")
    .trimEnd()
    .split("\n");

/** `npm run release:version` sets `LYRA_PIN`, to add what the new release promises. */
async function pin(name: string, lines: () => Promise<string[]>) {
  if (process.env.LYRA_PIN) fs.writeFileSync(path.join(root, "test", name), `${(await lines()).join("\n")}\n`);
}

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

test("every released export, command and tool argument is still there", async () => {
  const present = await overview(root);
  expect(broken(read("public-surface.txt").flatMap(membersOf), present.flatMap(membersOf))).toEqual([]);
  await pin("public-surface.txt", async () => present);
});

test("every released type, route and flag is still there", { timeout: 180_000 }, async () => {
  const released = read("released/members.txt");
  const others = [...routes(), ...(await flags())];
  expect(broken(released, [...declarations(root, new Set(released)), ...others])).toEqual([]);
  await pin("released/members.txt", async () => [...declarations(root), ...others].sort());
});
