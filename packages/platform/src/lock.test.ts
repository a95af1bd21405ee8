import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { scratch } from "../../../test/scratch.ts";
import { tryLock } from "./lock.ts";

test("a lock has one holder, and a killed one leaves it free", async () => {
  const folder = scratch();
  const file = `${folder}/a.lock`;
  const source = `import { tryLock } from "${import.meta.dirname}/lock.ts";
    const release = tryLock(process.argv[1]);
    console.log(!!release);
    process.stdin.on("end", release).resume();`;
  const holder = spawn(process.execPath, ["--input-type=module", "-e", source, file]);
  onTestFinished(() => void holder.kill());
  expect(String(await once(holder.stdout, "data"))).toContain("true");
  expect(tryLock(file, 20)).toBeUndefined();

  holder.kill("SIGKILL");
  const release = tryLock(file, 20_000);
  expect(tryLock(file)).toBeUndefined();
  release();
  tryLock(file)();
  expect([fs.readdirSync(folder), fs.statSync(file).mode & 0o777]).toEqual([["a.lock"], 0o600]);
});

test("a lock whose file was deleted meanwhile is taken on the new one, and a second release does nothing", () => {
  const file = `${scratch()}/a.lock`;
  const first = tryLock(file);
  first();
  fs.rmSync(file);
  const release = tryLock(file);
  first();
  expect(tryLock(file)).toBeUndefined();
  release();
});

test("where no lock can be had, the work goes ahead", () => {
  expect(tryLock(`${scratch()}/missing/a.lock`)).toBeTypeOf("function");
});
