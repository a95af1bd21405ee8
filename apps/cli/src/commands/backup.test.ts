import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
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
    stderr: expect.stringContaining("Add the key of the search engine brave"),
  });
  expect(jsonLines((await to.lyra(["skills", "--json"])).stdout)).toMatchObject([{ id: "tides" }]);
  expect((await to.lyra(["skills", "remove", "TIDES"])).stdout).toBe("Removed tides.\n");
});

test("automatic backup is set, made by the service, shown and switched off", { timeout: 240_000 }, async () => {
  const p = phone();
  onTestFinished(async () => void (await p.lyra(["service", "stop"])));
  const auto = (...args: string[]) => p.lyra(["backup", "auto", ...args]);
  expect(await auto("hourly", "safe")).toMatchObject({ code: 2 });
  expect((await auto("daily", "safe", "--at", "25:00")).stderr).toContain("such as 03:00");
  expect(await auto("Weekly", "safe", "--at", "4:30", "--keep", "1")).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/Every week at 04:30 .*keeping 1.*Last success: .*safe.lyra-automatic/s),
  });
  expect(fs.readdirSync(p.at("safe"))).toHaveLength(1);
  expect(jsonLines((await p.lyra(["service", "status", "--json"])).stdout)).toMatchObject([
    { needed: true, running: true },
  ]);
  fs.rmSync(p.at("safe"), { recursive: true });
  expect(await auto("now")).toMatchObject({ code: 1, stdout: expect.stringContaining("There is no folder") });
  expect((await auto("off")).stdout).toContain("is off");
});
