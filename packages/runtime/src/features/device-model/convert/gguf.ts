// Version 3 of the format: https://github.com/ggml-org/ggml/blob/master/docs/gguf.md
export const GGUF_MAGIC = "GGUF";
const VERSION = 3;
const ALIGNMENT = 32;

const VALUE_TYPES = { u32: 4, i32: 5, f32: 6, bool: 7, string: 8, array: 9 };
const TENSOR_TYPES = { f32: 0, bf16: 30 };

type Scalar = Exclude<keyof typeof VALUE_TYPES, "array">;

export type Metadata = Record<string, [type: Scalar, value: number | boolean | string | number[] | string[]]>;

export interface TensorInfo {
  name: string;
  /** Outermost first, as PyTorch has it. */
  shape: number[];
  type: keyof typeof TENSOR_TYPES;
  bytes: number;
}

function u32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32LE(value);
  return bytes;
}

const u64 = (value: number): Buffer => Buffer.concat([u32(value % 2 ** 32), u32(Math.floor(value / 2 ** 32))]);

const text = (value: string): Buffer => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]);

function scalar(type: Scalar, value: number | boolean | string): Buffer {
  if (type === "string") return text(String(value));
  if (type === "bool") return Buffer.of(Number(value));
  return type === "f32" ? Buffer.from(Float32Array.of(Number(value)).buffer) : u32(Number(value));
}

function field([key, [type, value]]: [string, Metadata[string]]): Buffer {
  if (!Array.isArray(value)) return Buffer.concat([text(key), u32(VALUE_TYPES[type]), scalar(type, value)]);
  const items = value.map((item) => scalar(type, item));
  return Buffer.concat([text(key), u32(VALUE_TYPES.array), u32(VALUE_TYPES[type]), u64(items.length), ...items]);
}

/** The zeros that follow the header, and each tensor, of this length. */
export const paddingAfter = (length: number): Buffer => Buffer.alloc((ALIGNMENT - (length % ALIGNMENT)) % ALIGNMENT);

/** All of a file that comes before its tensors' data. */
export function ggufHeader(metadata: Metadata, tensors: TensorInfo[]): Buffer {
  const fields = Object.entries(metadata).map(field);
  const parts = [Buffer.from(GGUF_MAGIC), u32(VERSION), u64(tensors.length), u64(fields.length), ...fields];
  let offset = 0;
  for (const { name, shape, type, bytes } of tensors) {
    parts.push(text(name), u32(shape.length), ...shape.toReversed().map(u64), u32(TENSOR_TYPES[type]), u64(offset));
    offset += bytes + paddingAfter(bytes).length;
  }
  const header = Buffer.concat(parts);
  return Buffer.concat([header, paddingAfter(header.length)]);
}
