import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { hub } from "../../../packages/runtime/test/hub.ts";
import { hasSmallModel, SMALL_MODEL_FILE } from "../../../packages/runtime/test/small-model.ts";
import { phone, reachingOnly } from "../test/phone.ts";
import { hasTmux, terminal } from "../test/terminal.ts";

describe.skipIf(!hasSmallModel())("a model on this device", { timeout: 300_000 }, () => {
  test("run --local downloads only on a yes, answers with no key, and leaves no server when killed", async () => {
    const { env, downloads } = await hub({ "o/small": { "small.gguf": fs.readFileSync(SMALL_MODEL_FILE) } });
    const p = phone({}, { ...env, LLAMA_ARG_THREADS: "1" });
    const args = ["run", "--local", "--model", "o/small", "--json", "Tell a long story."];
    expect(await p.lyra(args)).toMatchObject({ code: 1, stderr: expect.stringMatching(/MiB to download.*--yes/s) });
    expect(downloads).toEqual([]);

    const { child, output } = p.start([...args, "--yes"]);
    child.stdin.end();
    await vi.waitFor(() => expect(output.stdout).toMatch(/^{"type":"reasoning"/m), {
      timeout: 280_000,
      interval: 100,
    });
    expect(output.stderr).toContain("Downloading");
    expect(output.stdout).toContain("Reading the instructions");
    child.kill("SIGKILL");
    const processes = () => execFileSync("ps", ["-A", "-ww", "-o", "args="], { encoding: "utf8" });
    await vi.waitFor(() => expect(processes()).not.toContain(p.data), 30_000);
    expect((await p.lyra(["models"])).stdout).toContain("* small");
  });

  test.skipIf(!hasTmux)("is the first choice when no key is found", async () => {
    const { env } = await hub({});
    const t = terminal(phone({}, { ...env, ...reachingOnly(env.HF_ENDPOINT) }));
    await t.sees("▸  1. On this device");
    t.press("Enter");
    await t.sees(/GGUF.*›$/s);
    t.press("Enter");
    await t.sees(/does\s+not\s+serve.*HF_ENDPOINT/s);
  });
});
