/** Each tensor has rows of 32 weights, and every weight of row `n` is `2 ** n`. */
export function safetensors(rowCounts: Record<string, number>, dtype = "BF16") {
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

const sizes = ["hidden_size", "intermediate_size", "num_hidden_layers", "num_attention_heads", "num_key_value_heads"];
const numbers = [...sizes, "max_position_embeddings", "rms_norm_eps", "rope_theta", "bos_token_id", "eos_token_id"];

/** A repository laid out as SmolLM3's is. */
export const CONVERTIBLE = {
  "model-00001-of-00002.safetensors": safetensors({ "model.embed_tokens.weight": 1 }),
  "model-00002-of-00002.safetensors": safetensors({ "lm_head.weight": 1 }),
  "config.json": JSON.stringify({
    model_type: "smollm3",
    torch_dtype: "bfloat16",
    ...Object.fromEntries(numbers.map((name) => [name, 32])),
  }),
  "tokenizer.json": JSON.stringify({
    pre_tokenizer: { pretokenizers: [{ pattern: { Regex: "\\p{L}+|\\p{N}{1,3}| ?[^\\s" } }, { type: "ByteLevel" }] },
    added_tokens: [],
    model: { type: "BPE", vocab: { a: 0 }, merges: [] },
  }),
  "tokenizer_config.json": "{}",
  "chat_template.jinja": "the template",
};
