import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { expect, test } from "vitest";
import { scratch } from "../../../../test/scratch.ts";
import { scriptedModel } from "../../../../test/scripted-model.ts";
import { collect, phone } from "../../test/phone.ts";
import { openCore } from "./core.ts";
import { openWakeLock } from "./wake-lock.ts";

const PATIENTLY = { timeout: 30_000 };

function termux() {
  const p = phone();
  const bin = scratch({ log: "" });
  for (const name of ["lock", "unlock"]) {
    fs.writeFileSync(`${bin}/termux-wake-${name}`, `#!/bin/sh\nprintf '${name} ' >>${bin}/log\n`, { mode: 0o755 });
  }
  const env = { ...p.env, TERMUX_VERSION: "1", PATH: `${bin}:${p.env.PATH}` };
  function another(more = {}) {
    const core = openCore({ env: { ...env, ...more } });
    return { ...openWakeLock(core, 0), close: core.close };
  }
  return { ...p, env, bin, another, log: () => fs.readFileSync(`${bin}/log`, "utf8").trim() };
}

test("only the last Lyra to finish lets go", async () => {
  const p = termux();
  const [first, second] = [p.another(), p.another()];
  first.hold();
  first.hold().release();
  second.hold();
  await expect.poll(p.log, PATIENTLY).toBe("lock lock");
  await first.close();
  expect(p.log()).toBe("lock lock");
  await second.close();
  expect(p.log()).toBe("lock lock unlock");
});

test("a killed Lyra's lock is let go, and one taken by hand is not", async () => {
  const p = termux();
  await p.another().tidy();
  expect(p.log()).toBe("");
  p.putData(`awake/${spawnSync("true").pid}-a`, "");
  p.putData(`awake/${process.pid}.beforeARestart-a`, "");
  await p.another().tidy();
  expect([p.log(), fs.readdirSync(`${p.data}/awake`)]).toEqual(["unlock", []]);
});

test("brief work takes no lock, and neither does work off a phone", async () => {
  const p = termux();
  const [brief, elsewhere] = [p.another(), p.another({ TERMUX_VERSION: undefined })];
  await brief.during(async () => {}, 60_000);
  elsewhere.hold();
  await elsewhere.tidy();
  await Promise.all([brief.close(), elsewhere.close()]);
  expect(p.log()).toBe("");
});

test("a run keeps it through an answer that comes soon, so Android's dialog does not return", async () => {
  const p = termux();
  const model = await scriptedModel([[["create_folder", { path: "a" }]], "Done."]);
  const lyra = p.open({ ...p.env, ...model.env });
  const approve = () =>
    expect
      .poll(p.log, PATIENTLY)
      .toBe("lock")
      .then(() => true);
  await collect(lyra.session({ approve }).run("Go"));
  await lyra.close();
  expect(p.log()).toBe("lock unlock");
});

test("a long wait for the person lets go", async () => {
  const p = termux();
  const approve = () => expect.poll(p.log, PATIENTLY).toBe("lock unlock");
  await p.another().hold().whileWorking({ approve }).approve();
  await expect.poll(p.log, PATIENTLY).toBe("lock unlock lock");
});

test("the first lock is explained, and none is taken once it is switched off", async () => {
  const p = termux();
  fs.writeFileSync(`${p.bin}/termux-notification`, `#!/bin/sh\necho "$6" >>${p.bin}/told\n`, { mode: 0o755 });
  const awake = p.another();
  await awake.during(() => expect.poll(() => fs.existsSync(`${p.bin}/told`), PATIENTLY).toBe(true));
  await awake.tidy();
  await awake.during(() => awake.tidy());
  await awake.tidy();
  p.open().settings.set("wakeLock", false);
  await awake.during(() => awake.tidy());
  await awake.close();
  expect(p.log()).toBe("lock unlock lock unlock");
  expect(fs.readFileSync(`${p.bin}/told`, "utf8")).toMatch(/^If Android asks.*at every run\.\n$/);
});

test("a long call with no model holds it too", async () => {
  const p = termux();
  const lyra = p.open(p.env);
  const call = lyra.call(
    "run_command",
    { command: "until [ -e go ]; do sleep 0.05; done" },
    { approveUpTo: "changes" },
  );
  await expect.poll(p.log, PATIENTLY).toBe("lock");
  fs.writeFileSync(p.at("go"), "");
  await call;
  await expect.poll(p.log, PATIENTLY).toBe("lock unlock");
});
