import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../../../../../test/scratch.ts";
import { safetensors } from "../../../../test/weights.ts";
import { convertToGguf } from "./convert.ts";

const description: any = {
  "config.json": { model_type: "smollm3", hidden_size: 32, num_attention_heads: 8 },
  "tokenizer.json": {
    pre_tokenizer: { pretokenizers: "smollm" },
    added_tokens: [],
    model: { vocab: { a: 0 }, merges: [] },
  },
  "tokenizer_config.json": { chat_template: "" },
};

async function convert(...shards: Buffer[]) {
  const folder = scratch({ ...shards } as any);
  const from = shards.map((_, index) => path.join(folder, `${index}`));
  await convertToGguf({ from, to: path.join(folder, "to"), description });
  return fs.readFileSync(path.join(folder, "to"));
}

test.each([
  ["k_proj", "blk.3.attn_k.weight", [0, 2, 1, 3, 4, 6, 5, 7]],
  ["v_proj", "blk.3.attn_v.weight", [0, 1, 2, 3, 4, 5, 6, 7]],
])("%s becomes %s with its rows in llama.cpp's order", async (part, name, order) => {
  const gguf = await convert(
    safetensors({ "model.embed_tokens.weight": 1 }),
    safetensors({ [`model.layers.3.self_attn.${part}.weight`]: 8 }),
  );
  const rows = Buffer.concat(order.map((row) => Buffer.from(new Uint16Array(32).fill((127 + row) << 7).buffer)));
  expect([gguf.includes(name), gguf.includes("smollm3.block_count")]).toEqual([true, true]);
  expect(gguf.indexOf(rows) % 32).toBe(0);
});

test.each([
  ["unknown kind", safetensors({ "model.layers.0.self_attn.q_proj.bias": 1 })],
  ["unknown kind", safetensors({ "model.embed_tokens.weight": 1 }, "F16")],
  ["no token embedding", safetensors({ "lm_head.weight": 1 })],
  ["ends early", safetensors({ "model.embed_tokens.weight": 2 }).subarray(0, -1)],
  ["not in the safetensors format", Buffer.from("<html>Sign in</html>")],
])("refuses a file: %s", async (reason, weights) => {
  await expect(convert(weights)).rejects.toThrow(reason);
});
