import { type FileHandle, open, writeFile } from "node:fs/promises";
import { clip, decodeUtf8 } from "@lyra/platform";
import { LyraError, type Progress } from "@lyra/tool-schemas";
import * as z from "zod";
import { type Description, metadataOf } from "./description.ts";
import { ggufHeader, paddingAfter, type TensorInfo } from "./gguf.ts";

const LARGEST_HEADER_BYTES = 16 << 20;

const NAMES = new Map([
  ["model.embed_tokens", "token_embd"],
  ["model.norm", "output_norm"],
  ["lm_head", "output"],
  ["input_layernorm", "attn_norm"],
  ["self_attn.q_proj", "attn_q"],
  ["self_attn.k_proj", "attn_k"],
  ["self_attn.v_proj", "attn_v"],
  ["self_attn.o_proj", "attn_output"],
  ["post_attention_layernorm", "ffn_norm"],
  ["mlp.gate_proj", "ffn_gate"],
  ["mlp.up_proj", "ffn_up"],
  ["mlp.down_proj", "ffn_down"],
]);

const entrySchema = z.object({
  dtype: z.literal("BF16"),
  shape: z.array(z.int().positive()).min(1).max(2),
  data_offsets: z.tuple([z.int().min(0), z.int()]),
});

/** `start` is where its weights are in `file`. */
type Tensor = TensorInfo & { file: FileHandle; start: number; rows: number; columns: number };

const unconvertible = (why: string): LyraError =>
  new LyraError("failed", `The model cannot be converted: ${why}. Name a GGUF model instead.`);

async function read(file: FileHandle, position: number, length: number): Promise<ArrayBuffer> {
  const { bytesRead, buffer } = await file.read(new Uint8Array(length), 0, length, position);
  if (bytesRead < length) throw unconvertible("its file ends early");
  return buffer.buffer;
}

async function listTensors(file: FileHandle): Promise<Tensor[]> {
  const length = Number(new DataView(await read(file, 0, 8)).getBigUint64(0, true));
  if (length > LARGEST_HEADER_BYTES) throw unconvertible("its file is not in the safetensors format");
  const { __metadata__, ...entries } = JSON.parse(decodeUtf8(await read(file, 8, length)));
  return Object.entries(entries).map(([original, entry]) => {
    const [, layer, part = ""] = /^(?:model\.layers\.(\d+)\.)?(.*)\.weight$/.exec(original) ?? [];
    const { data } = entrySchema.safeParse(entry);
    if (!data || !NAMES.has(part)) throw unconvertible(`its tensor ${clip(original, 80)} is of an unknown kind`);
    const { shape, data_offsets } = data;
    const [columns = 1, rows = 1] = shape.toReversed();
    return {
      name: `${layer ? `blk.${layer}.` : ""}${NAMES.get(part)}.weight`,
      ...(shape.length === 1 ? { type: "f32", bytes: columns * 4 } : { type: "bf16", bytes: rows * columns * 2 }),
      ...{ shape, rows, columns, file, start: 8 + length + data_offsets[0] },
    };
  });
}

/** Transformers rotates row `i` of a head with row `i + half`, and llama.cpp each row with its neighbour. */
function interleaved(head: Uint16Array, columns: number): Uint16Array {
  const half = head.length / columns / 2;
  const result = new Uint16Array(head.length);
  for (let row = 0; row < half * 2; row++) {
    const from = ((row % 2) * half + (row >> 1)) * columns;
    result.set(head.subarray(from, from + columns), row * columns);
  }
  return result;
}

/** A bfloat16 is the upper half of a float32. */
const widened = (halves: Uint16Array): Uint32Array => Uint32Array.from(halves, (half) => half << 16);

/**
 * Writes a model's safetensors files as one GGUF file with the same weights, for `llama-quantize`. It holds one
 * attention head's rows in memory at a time.
 */
export async function convertToGguf(
  { from, to, description }: { from: string[]; to: string; description: Description },
  { signal, onProgress }: { signal?: AbortSignal; onProgress?(progress: Progress): void } = {},
): Promise<void> {
  const headRows = description["config.json"].hidden_size / description["config.json"].num_attention_heads;
  const sources = await Promise.all(from.map((file) => open(file)));

  async function* pieces(tensors: Tensor[]): AsyncGenerator<Uint8Array> {
    const embedding = tensors.find(({ name }) => name === "token_embd.weight");
    if (!embedding) throw unconvertible("it has no token embedding");
    yield ggufHeader(metadataOf(description, embedding.rows), tensors);
    for (const [index, { name, type, bytes, file, start, rows, columns }] of tensors.entries()) {
      for (let row = 0; row < rows; row += headRows) {
        const length = Math.min(headRows, rows - row) * columns * 2;
        const stored = new Uint16Array(await read(file, start + row * columns * 2, length));
        const weights = /attn_[qk]\./.test(name) ? interleaved(stored, columns) : stored;
        yield new Uint8Array((type === "f32" ? widened(weights) : weights).buffer);
      }
      yield paddingAfter(bytes);
      onProgress?.({ done: index + 1, total: tensors.length });
    }
  }

  try {
    await writeFile(to, pieces((await Promise.all(sources.map(listTensors))).flat()), { signal, flush: true });
  } finally {
    await Promise.all(sources.map((source) => source.close()));
  }
}
