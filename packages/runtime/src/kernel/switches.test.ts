import { expect, test } from "vitest";
import { phone } from "../../test/phone.ts";

test("a family that was off comes back as it was, and one that is partly on is switched on whole", async () => {
  const { tools } = phone().open();
  const off = async () =>
    (await tools.list()).filter(({ family, enabled }) => family === "files" && !enabled).map(({ name }) => name);
  await tools.set("write_file", false);
  for (const enabled of [false, false]) await tools.set("files", enabled);
  expect(await tools.set("files", true)).not.toContain("write_file");
  expect(await off()).toEqual(["write_file"]);
  await tools.set("files", true);
  expect(await off()).toEqual([]);

  for (const name of await tools.set("files", true)) await tools.set(name, false);
  for (const enabled of [false, true]) await tools.set("files", enabled);
  expect(await off()).toEqual([]);
});
