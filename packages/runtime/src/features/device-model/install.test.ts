import fs from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { device, programs } from "../../../test/device.ts";
import { phone } from "../../../test/phone.ts";
import { openCore } from "../../kernel/core.ts";
import { tryServer } from "./doctor.ts";

const BUILD_TOOLS = { pip3: "", tar: "", cmake: "", make: "", "c++": "" };
const UNLINKED = `echo 'CANNOT LINK EXECUTABLE "llama-server": cannot locate symbol' >&2; exit 1`;

function onProcessor(arch: NodeJS.Architecture) {
  const spy = vi.spyOn(process, "arch", "get").mockReturnValue(arch);
  onTestFinished(() => spy.mockRestore());
}

test.each([
  [{ pkg: "" }, { TERMUX_VERSION: "1" }, /^pkg install -y llama-cpp$/],
  [{ brew: "", conda: "" }, {}, /^brew install llama.cpp$/],
  [{ conda: "" }, {}, /^conda create -y -p .* conda-forge llama.cpp$/],
])("offers to install llama.cpp with %j", async (scripts, env, command) => {
  const { local } = await device(undefined, { ...programs(scripts), ...env });
  expect((await local.plan("o/m")).install).toMatch(command);
});

test("installs llama.cpp and finds it, or says why not", async () => {
  const conda = 'PATH=/bin:/usr/bin; mkdir -p "$4/bin" && touch "$4/bin/llama-server"';
  const { local } = await device(undefined, programs({ conda }));
  await local.install();
  expect((await local.plan("o/m")).install).toBeUndefined();

  const failing = await device(undefined, programs({ brew: "echo No network; exit 1" }));
  await expect(failing.local.install()).rejects.toThrow(/brew install llama.cpp\nNo network/);
  await expect((await device(undefined, programs({}))).local.plan()).rejects.toThrow("put it on the PATH");
});

test.each([
  ["x64", { ...BUILD_TOOLS, conda: "" }, /^pip3 download .* && cmake --build/, "ten minutes"],
  ["x64", { conda: "" }, /^conda create/, "That build is slow"],
  ["arm64", { ...BUILD_TOOLS, conda: "" }, /^conda create/, undefined],
] as const)("on %s it takes the fastest build that can be had", async (arch, scripts, command, note) => {
  onProcessor(arch);
  const plan = await (await device(undefined, programs(scripts))).local.plan("o/m");
  expect([plan.install, plan.installNote]).toEqual([
    expect.stringMatching(command),
    note && expect.stringContaining(note),
  ]);
});

test("a build stops at its first failure, and leaves no source behind", async () => {
  const { local, p } = await device(undefined, programs({ ...BUILD_TOOLS, tar: "echo Disk full; exit 1" }));
  await expect(local.install()).rejects.toThrow(/\nDisk full$/);
  expect(fs.readdirSync(p.data).filter((name) => name.startsWith("llama"))).toEqual([]);
});

test("a 32-bit phone is told that there is no llama.cpp for it", async () => {
  onProcessor("arm");
  const { local } = await device(undefined, { ...programs({ pkg: "" }), TERMUX_VERSION: "1" });
  await expect(local.plan("o/m")).rejects.toThrow("32-bit");
});

test("old libraries in Termux are named as the cause", async () => {
  const { local } = await device(undefined, programs({ "llama-server": UNLINKED }));
  await expect(local.setUp("o/m")).rejects.toThrow(/CANNOT LINK EXECUTABLE.*pkg upgrade/);
});

const saying = (features: string) =>
  `echo '0.00.148 I system_info: n_threads = 2 / 2 | CPU : ${features} | ' >&2; exit 1`;

test.each([
  [saying("SSE3 = 1 | LLAMAFILE = 1 | OPENMP = 1"), "warn", "no vector instructions"],
  [saying("AVX = 1 | AVX2 = 1"), "ok", "fast"],
  [saying("NEON = 1 | DOTPROD = 1"), "ok", "fast"],
  [UNLINKED, "warn", "pkg upgrade"],
])("the doctor judges %s", async (script, status, words) => {
  const core = openCore({ env: { ...phone().env, ...programs({ "llama-server": script }) } });
  onTestFinished(core.close);
  expect(await Array.fromAsync(tryServer(core))).toMatchObject([{ status, message: expect.stringContaining(words) }]);
});

test("on a phone, Termux's build is not called fast, and a build for the phone is offered", async () => {
  const termux = (scripts) => ({ ...programs({ pkg: "", ...scripts }), TERMUX_VERSION: "1" });
  const core = openCore({ env: { ...phone().env, ...termux({ "llama-server": saying("NEON = 1 | ARM_FMA = 1") }) } });
  onTestFinished(core.close);
  const advice = expect.stringContaining("pkg install cmake");
  expect(await Array.fromAsync(tryServer(core))).toMatchObject([{ status: "warn", message: advice }]);
  expect((await (await device(undefined, termux({}))).local.plan("o/m")).installNote).toEqual(advice);

  const { local } = await device(undefined, termux({ ...BUILD_TOOLS, cmake: "exit 1" }));
  expect((await local.plan("o/m")).install).toMatch(/libandroid-spawn && pip3 .* cmake --build/);
  await expect(local.install()).rejects.toThrow(/pkg install llama-cpp$/);
});
