import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { identify, isAlive, isOrphaned, ownedName } from "./process.ts";

test.skipIf(process.platform === "darwin")("a killed process that nobody has collected is not alive", async () => {
  const parent = spawn("sh", ["-c", "sleep 60 & echo $!; exec sleep 60"]);
  onTestFinished(() => void parent.kill());
  const pid = Number(String(await once(parent.stdout, "data")));
  expect(isAlive(pid)).toBe(true);
  process.kill(pid, "SIGKILL");
  await expect.poll(() => isAlive(pid), { timeout: 10_000 }).toBe(false);
});

test("an id that was given out again is not the process that had it", () => {
  expect(isAlive(process.pid, identify(process.pid).start)).toBe(true);
  expect(isAlive(process.pid, "long ago")).toBe(false);
  const names = [ownedName(), `${process.pid}-0123abcd`, `${process.pid}.longago-0123abcd`, "0-a", "notes"];
  expect(names.map(isOrphaned)).toEqual([false, false, true, true, true]);
});

test.skipIf(process.platform === "darwin")("another user's process counts only if its start is seen to match", () => {
  const { pid, start } = identify(process.pid);
  onTestFinished(() => void vi.restoreAllMocks());
  const fail = (code: string) => () => {
    throw Object.assign(new Error(code), { code });
  };
  vi.spyOn(process, "kill").mockImplementation(fail("EPERM"));
  expect([isAlive(pid, start), isAlive(pid, "long ago"), isAlive(pid)]).toEqual([true, false, false]);
  // As on Android, where another app's processes are hidden.
  vi.spyOn(fs, "readFileSync").mockImplementation(fail("ENOENT"));
  expect(isAlive(pid, start)).toBe(false);
});
