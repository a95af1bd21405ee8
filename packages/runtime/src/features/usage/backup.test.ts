import path from "node:path";
import { expect, test } from "vitest";
import { scriptedModel } from "../../../../../test/scripted-model.ts";
import { collect, phone } from "../../../test/phone.ts";

const yes = { approveUpTo: "destructive" } as const;

test("token counts travel once, and a backup without them leaves them alone", async () => {
  const p = phone();
  const [from, to] = [p.open((await scriptedModel()).env), phone().open()];
  await collect(from.session().run("hello"));
  const [counted, none] = [await from.usage(), await to.usage()];
  expect(counted).not.toEqual(none);
  await (await from.backup()).export({ path: "b.zip" }, yes);
  const backup = await to.backup();
  await backup.import({ path: p.at("b.zip") }, yes);
  expect((await backup.import({ path: p.at("b.zip") }, yes)).content).toMatchObject({ changes: 0 });
  expect(await to.usage()).toEqual(counted);
  const old = path.join(import.meta.dirname, "../../../test/backup-v1.zip");
  expect((await backup.import({ path: old, mode: "replace" }, yes)).error).toBe("");
  expect(await to.usage()).toEqual(counted);
});
