import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../../../../../test/scratch.ts";
import { convertToGguf } from "./convert.ts";
import { toQ8 } from "./numbers.ts";

const description: any = {
  "config.json": { hidden_size: 32, num_attention_heads: 8 },
  "tokenizer.json": { added_tokens: [], model: { vocab: { a: 0 }, merges: [] } },
  "tokenizer_config.json": { chat_template: "" },
};

/** Each tensor has rows of 32 weights, and every weight of row `n` is `2 ** n`. */
function safetensors(rowCounts: Record<string, number>, dtype = "BF16") {
  const weights: number[] = [];
  const entries = Object.entries(rowCounts).map(([name, rows]) => {
    const start = weights.length * 2;
    for (let row = 0; row < rows; row++) weights.push(...Array(32).fill((127 + row) << 7));
    return [name, { dtype, shape: [rows, 32], data_offsets: [start, weights.length * 2] }];
  });
  const header = Buffer.from(JSON.stringify({ __metadata__: {}, ...Object.fromEntries(entries) }));
  const [length, data] = [BigUint64Array.of(BigInt(header.length)), Uint16Array.from(weights)];
  return Buffer.concat([Buffer.from(length.buffer), header, Buffer.from(data.buffer)]);
}

async function convert(weights: Buffer) {
  const folder = scratch({ from: weights });
  await convertToGguf({ from: path.join(folder, "from"), to: path.join(folder, "to"), description });
  return fs.readFileSync(path.join(folder, "to"));
}

test.each([
  ["127 in steps of 1", [127, -127, 63.4, -0.6], [0x00, 0x3c, 127, -127, 63, -1]],
  ["a scale that rounds", [1, 0.25], [0x08, 0x20, 127, 32]],
  ["a subnormal scale", [127 * 2 ** -20], [0x10, 0x00, 127]],
  ["zeros", [0], [0, 0, 0]],
])("quantises %s", (_, start, expected) => {
  const weights = new Float32Array(32);
  weights.set(start);
  expect([...new Int8Array(toQ8(weights).buffer, 0, expected.length)]).toEqual(expected);
});

test.each([
  ["k_proj", "blk.3.attn_k.weight", [0, 2, 1, 3, 4, 6, 5, 7]],
  ["v_proj", "blk.3.attn_v.weight", [0, 1, 2, 3, 4, 5, 6, 7]],
])("%s becomes %s with its rows in llama.cpp's order", async (part, name, order) => {
  const gguf = await convert(
    safetensors({ "model.embed_tokens.weight": 1, [`model.layers.3.self_attn.${part}.weight`]: 8 }),
  );
  const rows = Buffer.concat(order.map((row) => toQ8(new Float32Array(32).fill(2 ** row))));
  expect(gguf.includes(name)).toBe(true);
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
