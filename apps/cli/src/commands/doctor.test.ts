import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { jsonLines, type Phone, phone } from "../../test/phone.ts";

const SLOW = { timeout: 180_000 };

const leftovers = ({ storage, data }: Phone) =>
  [storage, data].flatMap((folder) => fs.readdirSync(folder).filter((name) => name.startsWith(".lyra-doctor-")));

/** Sends the signal while the scratch folder is in use. */
function stopMidway(p: Phone, signal: NodeJS.Signals) {
  const { child, output, ended } = p.start(["doctor"]);
  child.stdout.on("data", () => output.stdout.includes("Command:") && !child.killed && child.kill(signal));
  return ended;
}

test.each(["SIGINT", "SIGTERM"] as const)("%s leaves nothing behind", SLOW, async (signal) => {
  const p = phone();
  expect(await stopMidway(p, signal)).toMatchObject({ code: 130, stdout: expect.not.stringContaining("fail") });
  expect(leftovers(p)).toEqual([]);
});

test("the next run clears what a kill left, and no folder that only has such a name", SLOW, async () => {
  const p = phone();
  await stopMidway(p, "SIGKILL");
  expect(leftovers(p)).toHaveLength(2);
  const lookalike = ".lyra-doctor-99999999.1-00000000";
  fs.mkdirSync(path.join(p.storage, lookalike));
  await stopMidway(p, "SIGINT");
  expect(leftovers(p)).toEqual([lookalike]);
});

test("the report hides what only --private shows, as text and as JSON", async () => {
  const p = phone();
  fs.mkdirSync(p.data);
  fs.writeFileSync(path.join(p.data, "config.json"), '{ "meiling": 1 }');
  const text = await p.lyra(["doctor"]);
  const json = await p.lyra(["doctor", "--json"]);
  expect(text).toMatchObject({ code: 1, stderr: expect.stringContaining("--private") });
  expect(text.stdout).toMatch(/^fail Settings: .*<data>\/config\.json/m);
  expect(jsonLines(json.stdout)).toContainEqual(expect.objectContaining({ name: "Settings", status: "fail" }));
  for (const personal of ["meiling", p.root]) {
    expect(text.stdout + json.stdout).not.toContain(personal);
    expect((await p.lyra(["doctor", "--private"])).stdout).toContain(personal);
  }
});
