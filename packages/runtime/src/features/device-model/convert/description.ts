import * as z from "zod";
import type { Metadata } from "./gguf.ts";

const count = z.int().positive();

// llama.cpp knows each way of splitting text by a name.
const splitting = z.union([
  z
    .tuple([z.object({ type: z.literal("Digits") }), z.object({ type: z.literal("ByteLevel") })])
    .transform(() => "smollm"),
  z
    .tuple([
      z.object({ pattern: z.object({ Regex: z.string().includes(String.raw`\p{L}+|\p{N}{1,3}| ?[^\s`) }) }),
      z.object({ type: z.literal("ByteLevel") }),
    ])
    .transform(() => "llama-bpe"),
]);

/** The JSON files of a model that can be converted. It admits only what is known to come out right. */
export const descriptionSchema = z.object({
  "config.json": z.object({
    model_type: z.enum(["llama", "smollm3"]),
    torch_dtype: z.literal("bfloat16"),
    hidden_size: count,
    intermediate_size: count,
    num_hidden_layers: count,
    num_attention_heads: count,
    num_key_value_heads: count,
    max_position_embeddings: count,
    rms_norm_eps: z.number(),
    rope_theta: z.number(),
    rope_scaling: z.null().optional(),
    bos_token_id: z.int().min(0),
    eos_token_id: z.int().min(0),
  }),
  "tokenizer.json": z.object({
    pre_tokenizer: z.object({ pretokenizers: splitting }),
    added_tokens: z.array(z.object({ id: z.int(), content: z.string(), special: z.boolean() })),
    model: z.object({
      type: z.literal("BPE"),
      // A record's schema would drop the token "__proto__".
      vocab: z.custom<Record<string, number>>((vocab) => typeof vocab === "object" && vocab !== null),
      merges: z.array(z.union([z.string(), z.array(z.string()).transform((pair) => pair.join(" "))])),
    }),
  }),
  "tokenizer_config.json": z.object({ chat_template: z.string().optional() }),
});

export type Description = z.output<typeof descriptionSchema>;

const TOKEN_TYPES = { normal: 1, control: 3, added: 4, unused: 5 };
const MOSTLY_BF16 = 32;

/** What llama.cpp must know of a model whose embedding has `tokenCount` rows. */
export function metadataOf(description: Description, tokenCount: number): Metadata {
  const { "config.json": config, "tokenizer.json": tokenizer } = description;
  const kind = config.model_type;
  const tokens = Array.from({ length: tokenCount }, (_, id) => `[PAD${id}]`);
  const types = tokens.map(() => TOKEN_TYPES.unused);
  function put(id: number, token: string, type: number): void {
    if (id < tokenCount) [tokens[id], types[id]] = [token, type];
  }
  for (const [token, id] of Object.entries(tokenizer.model.vocab)) put(id, token, TOKEN_TYPES.normal);
  for (const { id, content, special } of tokenizer.added_tokens) {
    put(id, content, special ? TOKEN_TYPES.control : TOKEN_TYPES.added);
  }
  return {
    "general.architecture": ["string", kind],
    "general.file_type": ["u32", MOSTLY_BF16],
    [`${kind}.block_count`]: ["u32", config.num_hidden_layers],
    [`${kind}.context_length`]: ["u32", config.max_position_embeddings],
    [`${kind}.embedding_length`]: ["u32", config.hidden_size],
    [`${kind}.feed_forward_length`]: ["u32", config.intermediate_size],
    [`${kind}.attention.head_count`]: ["u32", config.num_attention_heads],
    [`${kind}.attention.head_count_kv`]: ["u32", config.num_key_value_heads],
    [`${kind}.attention.layer_norm_rms_epsilon`]: ["f32", config.rms_norm_eps],
    [`${kind}.rope.freq_base`]: ["f32", config.rope_theta],
    "tokenizer.ggml.model": ["string", "gpt2"],
    "tokenizer.ggml.pre": ["string", tokenizer.pre_tokenizer.pretokenizers],
    "tokenizer.ggml.tokens": ["string", tokens],
    "tokenizer.ggml.token_type": ["i32", types],
    "tokenizer.ggml.merges": ["string", tokenizer.model.merges],
    "tokenizer.ggml.bos_token_id": ["u32", config.bos_token_id],
    "tokenizer.ggml.eos_token_id": ["u32", config.eos_token_id],
    "tokenizer.ggml.add_bos_token": ["bool", false],
    "tokenizer.chat_template": ["string", description["tokenizer_config.json"].chat_template ?? ""],
  };
}
