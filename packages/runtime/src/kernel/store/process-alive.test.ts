import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { isAlive } from "./process-alive.ts";

test.skipIf(process.platform === "darwin")("a killed process that nobody has collected is not alive", async () => {
  const parent = spawn("sh", ["-c", "sleep 60 & echo $!; exec sleep 60"]);
  onTestFinished(() => void parent.kill());
  const pid = Number(String(await once(parent.stdout, "data")));
  expect(isAlive(pid)).toBe(true);
  process.kill(pid, "SIGKILL");
  await expect.poll(() => isAlive(pid), { timeout: 10_000 }).toBe(false);
});
