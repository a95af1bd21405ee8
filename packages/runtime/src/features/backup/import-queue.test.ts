import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { scriptedModel } from "../../../../../test/scripted-model.ts";
import { backupOfChats } from "../../../test/chat-backups.ts";
import { collect, phone } from "../../../test/phone.ts";

const yes = { approveUpTo: "destructive" } as const;
const ENTRY = new URL("../../index.ts", import.meta.url).href;

/** A phone with old data, on which a replacing import is killed at the moment that `trap` picks. */
async function killedImport(trap: string) {
  const p = phone({
    "old.zip": await backupOfChats(["a", "gone"], 4, () => "qzxqzx", {
      "settings.json": { maxSteps: 5 },
      "skills/s/SKILL.md": "Old",
    }),
    "new.zip": await backupOfChats(["a", "b", "c"], 600, (id, at) => `new ${id} ${at}`, {
      "settings.json": { maxSteps: 9 },
      "skills/s/SKILL.md": "New",
      "skills/t/SKILL.md": "New",
    }),
  });
  const before = p.open();
  await (await before.backup()).import({ path: "old.zip" }, yes);
  await before.close();
  const script = `
    import fs from "node:fs";
    import { openLyra } from ${JSON.stringify(ENTRY)};
    const die = () => process.kill(process.pid, "SIGKILL");
    const after = (name, test) => { const real = fs[name]; fs[name] = (...args) => (real(...args), test(...args) && die()); };
    ${trap}
    await (await openLyra().backup()).import({ path: "new.zip", mode: "replace" }, { approveUpTo: "destructive" });`;
  const run = spawnSync(process.execPath, ["--conditions=lyra-source", "--input-type=module", "-e", script], {
    env: p.env,
  });
  expect(run.signal, String(run.stderr)).toBe("SIGKILL");
  const lyra = p.open((await scriptedModel()).env);
  const state = async () => ({
    steps: lyra.settings.read().maxSteps,
    skills: (await lyra.skills()).list().map(({ description }) => description),
    chats: lyra.history
      .list()
      .map(({ id, length }) => `${id} ${length}`)
      .sort(),
  });
  return { p, lyra, state };
}

test("a kill after the last file was changed leaves everything as it was", { timeout: 180_000 }, async () => {
  const { p, state } = await killedImport(`after("renameSync", (_, to) => to.endsWith("config.json"));`);
  expect(fs.readFileSync(path.join(p.data, "config.json"), "utf8")).toContain("9");
  expect(await state()).toEqual({ steps: 5, skills: ["Old"], chats: ["a 4", "gone 4"] });
  expect(fs.existsSync(path.join(p.data, "unsettled"))).toBe(false);
});

test("an import that was killed between its turns is ended by the service", { timeout: 240_000 }, async () => {
  // With this clock each turn is over after one piece of work.
  const { p, lyra, state } = await killedImport(`
    let now = 0;
    performance.now = () => (now += 400);
    after("rmSync", (place) => place.endsWith("unsettled"));`);
  expect(await state()).toMatchObject({ steps: 9, skills: ["New", "New"], chats: ["gone 4"] });
  const refusal = await collect(lyra.session({ conversation: "gone" }).run("hi")).catch((error) => error.message);
  expect(JSON.stringify(refusal)).toContain("still being restored");

  onTestFinished(async () => void (await (await lyra.service()).stop()));
  lyra.keepService(() => {});
  await expect.poll(() => fs.existsSync(path.join(p.data, "importing")), { timeout: 180_000 }).toBe(false);
  expect((await state()).chats).toEqual(["a 600", "b 600", "c 600"]);
  expect(lyra.history.search("new c 599")).not.toEqual([]);
  await (await lyra.service()).stop();
  await lyra.close();
  expect(fs.readFileSync(path.join(p.data, "lyra.db")).includes("qzx")).toBe(false);
});
