import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { jsonLines, phone } from "../../test/phone.ts";

test("a skill and a secret move to another phone, after being shown", async () => {
  const [from, to] = [phone({ "tides/SKILL.md": "Reads tide tables" }), phone()];
  expect((await from.lyra(["skills", "add", "tides"])).stdout).toMatch(/Added tides: +Reads tide tables/);
  fs.writeFileSync(path.join(from.data, "secrets.json"), '{"secrets": {"search:brave": "brave-key"}}');
  const input = "correct horse\n";
  expect((await from.lyra(["backup", "export", to.at("b.zip"), "--passphrase-stdin"], { input })).stdout).toContain(
    to.at("b.zip"),
  );

  expect(await to.lyra(["backup", "import", "b.zip"])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/Add skill tides.*--secrets.*--yes/s),
  });
  expect(
    await to.lyra(["backup", "import", "b.zip", "--replace", "--yes", "--passphrase-stdin"], { input }),
  ).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(path.join(to.data, "backups")),
    stderr: expect.stringContaining("Add secret search:brave"),
  });
  expect(jsonLines((await to.lyra(["skills", "--json"])).stdout)).toMatchObject([{ id: "tides" }]);
  expect((await to.lyra(["skills", "remove", "TIDES"])).stdout).toBe("Removed tides.\n");
});
