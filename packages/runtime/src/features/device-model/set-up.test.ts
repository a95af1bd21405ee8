import fs from "node:fs";
import path from "node:path";
import { tryLock } from "@lyra/platform/lock";
import { expect, onTestFinished, test, vi } from "vitest";
import { serve } from "../../../../../test/serve.ts";
import { device, programs, REPOSITORY } from "../../../test/device.ts";
import { CONVERTIBLE } from "../../../test/weights.ts";
import { candidatesFor } from "./candidates.ts";

test.each([
  [7.2, "Qwen3-4B-GGUF"],
  [5.4, "SmolLM3-3B-GGUF"],
  [3.6, "Qwen3-0.6B-GGUF"],
  [1.8, "SmolLM2-360M-Instruct"],
])("a device that reports %d GiB gets %s", (gib, name) => {
  expect(candidatesFor(gib * 2 ** 30)[0]?.split("/")[1]).toBe(name);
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
  expect([fs.readdirSync(folder), lyra.models.list()]).toEqual([[".lock", "m-Q4_K_M.gguf"], []]);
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
  p.putData("models/o/m/.lock", "");
  const release = tryLock(`${p.data}/models/o/m/.lock`);
  await expect(local.setUp("o/m")).rejects.toThrow("already downloading");
  release();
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

test("weights in parts are converted and quantised, and a failure there costs no second download", async () => {
  const quantize = '[ -e "$1.tried" ] && echo "GGUF $3" >"$2" && exit; : >"$1.tried"; echo out of memory; exit 1';
  const env = programs({ "llama-quantize": quantize, "llama-server": "echo error: stand-in >&2" });
  const { local, folder, downloads } = await device({ "o/m": CONVERTIBLE }, env);
  expect(await local.plan("o/m")).toMatchObject({ model: "m-Q8_0", source: "o/m" });
  await expect(local.setUp("o/m")).rejects.toThrow(/llama-quantize failed.*out of memory/s);
  expect(fs.readFileSync(path.join(folder, "m-Q8_0.gguf.bf16"), "latin1")).toMatch(/llama-bpe.*the template/s);
  await expect(local.setUp("o/m")).rejects.toThrow("stand-in");
  expect(fs.readFileSync(path.join(folder, "m-Q8_0.gguf"), "utf8")).toBe("GGUF Q8_0\n");
  expect(downloads.filter(({ file }) => file.endsWith(".safetensors"))).toHaveLength(2);
  expect(fs.readdirSync(folder)).toEqual([".lock", "m-Q8_0.gguf", "m-Q8_0.gguf.bf16.tried"]);
});

test("without llama-quantize, no weights are downloaded", async () => {
  const { local, downloads } = await device({ "o/m": CONVERTIBLE });
  await expect(local.setUp("o/m")).rejects.toThrow("llama-quantize is missing");
  expect(downloads.filter(({ file }) => file.endsWith(".safetensors"))).toEqual([]);
});
