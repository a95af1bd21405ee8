import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratch } from "../../../../../test/scratch.ts";
import { serve } from "../../../../../test/serve.ts";
import { hub } from "../../../test/hub.ts";
import { phone } from "../../../test/phone.ts";
import { candidatesFor } from "./candidates.ts";

const REPOSITORY = { "m-F16.gguf": "GGUF large", "m-Q4_K_M.gguf": "GGUF small", "mmproj-Q4_K_M.gguf": "GGUF eyes" };
const BROKEN_SERVER = { "llama-server": "echo 'error loading model: unknown architecture' >&2; exit 1" };

/** A PATH that holds a shell and these scripts, and nothing else. */
function programs(scripts: Record<string, string>) {
  const PATH = scratch();
  fs.symlinkSync("/bin/sh", path.join(PATH, "sh"));
  for (const [name, script] of Object.entries(scripts)) {
    fs.writeFileSync(path.join(PATH, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }
  return { PATH };
}

async function device(repositories: Parameters<typeof hub>[0] = { "o/m": REPOSITORY }, env = {}) {
  const [p, { env: hubEnv, downloads }] = [phone(), await hub(repositories)];
  const lyra = p.open({ ...hubEnv, ...programs(BROKEN_SERVER), ...env });
  return { p, lyra, downloads, local: await lyra.localModels(), folder: path.join(p.data, "models/o/m") };
}

test("the default depends on the memory", () => {
  const firsts = [8, 3.5, 2, 1].map((gib) => candidatesFor(gib * 2 ** 30)[0]?.split("/")[1]);
  expect(firsts).toEqual(["Qwen3-4B-GGUF", "Qwen3-1.7B-GGUF", "Qwen3-0.6B-GGUF", "SmolLM2-360M-Instruct"]);
});

test("a plan names what the hub refused, gives the size, and changes nothing", async () => {
  const last = candidatesFor().at(-1)!;
  const { local, p, downloads } = await device({ [last]: REPOSITORY });
  expect(await local.plan()).toEqual({
    model: "m-Q4_K_M",
    source: `${last}/m-Q4_K_M.gguf`,
    download: { from: expect.stringContaining(last), bytes: 10, keptBytes: 10 },
    refused: candidatesFor().slice(0, -1),
  });
  expect([downloads, fs.existsSync(p.data)]).toEqual([[], false]);
});

test("a hub that is down is no reason to take a worse model", async () => {
  const HF_ENDPOINT = await serve((_, response) => response.writeHead(503).end());
  await expect((await device({}, { HF_ENDPOINT })).local.plan()).rejects.toThrow("HTTP 503");
});

test.each([
  [" o/m/ ", "m-Q4_K_M"],
  ["o/m:f16", "m-F16"],
  ["o/m/m-F16.gguf", "m-F16"],
  ["hf.co/o/m/tree/main", "m-Q4_K_M"],
  ["https://huggingface.co/o/m/resolve/main/m-F16.gguf?download=true", "m-F16"],
])("%j names %s", async (typed, model) => {
  expect((await (await device()).local.plan(typed)).model).toBe(model);
});

test.each([
  ["o/m:q2_k", "It has m-F16.gguf, m-Q4_K_M.gguf."],
  ["o/none", "does not serve o/none"],
  ["o/other", "often o/other-GGUF"],
  ["models/gone.gguf", "There is no model file"],
  ["../../x", "There is no model file"],
  [import.meta.filename, "is not a GGUF model"],
])("%j is refused", async (typed, reason) => {
  const other = { "model.safetensors": "weights", "config.json": '{"model_type":"gemma"}' };
  await expect((await device({ "o/m": REPOSITORY, "o/other": other })).local.plan(typed)).rejects.toThrow(reason);
});

test("a full disk is found before the download", async () => {
  const { local } = await device();
  const statfs = vi.spyOn(fs, "statfsSync").mockReturnValue({ bavail: 4, bsize: 1, blocks: 9 } as any);
  onTestFinished(() => statfs.mockRestore());
  await expect(local.plan("o/m")).rejects.toThrow(/needs 10 B .* 4 B is free/);
});

test("a download resumes and is kept, but a model that does not load is not saved", async () => {
  const { local, lyra, p, folder, downloads } = await device();
  p.putData("models/o/m/m-Q4_K_M.gguf.part", "GGUF s");
  await expect(local.setUp("o/m")).rejects.toThrow("unknown architecture");
  expect(downloads).toEqual([{ file: "m-Q4_K_M.gguf", from: 6 }]);
  expect([fs.readdirSync(folder), lyra.models.list()]).toEqual([["m-Q4_K_M.gguf"], []]);
  expect((await local.plan("o/m")).download).toBeUndefined();
});

test("a wrong checksum leaves no model", async () => {
  const { local, p, folder } = await device();
  p.putData("models/o/m/m-Q4_K_M.gguf.part", "spoilt");
  await expect(local.setUp("o/m")).rejects.toThrow("checksum");
  expect(fs.existsSync(path.join(folder, "m-Q4_K_M.gguf"))).toBe(false);
});

test("one model is downloaded by one process at a time", async () => {
  const { local, p } = await device();
  p.putData("models/o/m/m-Q4_K_M.gguf.lock", String(process.pid));
  await expect(local.setUp("o/m")).rejects.toThrow("already downloading");
});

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

test("the agent's own commands can neither install nor download", async () => {
  const { local } = await device(undefined, { LYRA_INSIDE_AGENT: "1" });
  await expect(local.install()).rejects.toMatchObject({ code: "blocked" });
  await expect(local.setUp("o/m")).rejects.toMatchObject({ code: "blocked" });
});

test("removing a profile deletes a downloaded model, and never the person's own file", async () => {
  const { lyra, p, folder } = await device();
  p.putData("models/o/m/a.gguf", "GGUF");
  fs.writeFileSync(p.at("b.gguf"), "GGUF");
  const files = [path.join(folder, "a.gguf"), p.at("b.gguf")];
  for (const file of files) {
    lyra.models.save("m", { api: "openai-chat", baseUrl: `file://${file}`, model: "m" });
    lyra.models.remove("m");
  }
  expect(files.map((file) => fs.existsSync(file))).toEqual([false, true]);
});
