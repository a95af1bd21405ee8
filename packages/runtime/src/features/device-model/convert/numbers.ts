/** Q8_0 stores 32 weights as one 16-bit scale and 32 signed bytes. */
export const BLOCK = 32;
const BLOCK_BYTES = 2 + BLOCK;

export const q8Bytes = (count: number): number => (count / BLOCK) * BLOCK_BYTES;

/** A bfloat16 is the upper half of a float32. */
export function fromBfloat16(halves: Uint16Array): Float32Array {
  const bits = new Uint32Array(halves.length);
  for (let at = 0; at < halves.length; at++) bits[at] = (halves[at] as number) << 16;
  return new Float32Array(bits.buffer);
}

export function toQ8(weights: Float32Array): Uint8Array {
  const blocks = new Uint8Array(q8Bytes(weights.length));
  const scale = new Float32Array(1);
  const scaleBits = new Uint32Array(scale.buffer);
  for (let from = 0, to = 0; from < weights.length; from += BLOCK, to += BLOCK_BYTES) {
    let largest = 0;
    for (let at = 0; at < BLOCK; at++) largest = Math.max(largest, Math.abs(weights[from + at] as number));
    const step = largest / 127;
    scale[0] = step;
    // As a float16: a count of its smallest steps if subnormal, or else the float32 with a narrower exponent, rounded.
    const half = step < 2 ** -14 ? Math.round(step * 2 ** 24) : ((scaleBits[0] as number) - (112 << 23) + 4096) >>> 13;
    blocks[to] = half;
    blocks[to + 1] = half >> 8;
    const factor = step && 1 / step;
    // Truncating a positive number rounds far faster than Math.round does.
    for (let at = 0; at < BLOCK; at++)
      blocks[to + 2 + at] = (((weights[from + at] as number) * factor + 128.5) | 0) - 128;
  }
  return blocks;
}
