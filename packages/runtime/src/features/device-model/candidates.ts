import os from "node:os";

const GIB = 2 ** 30;

/**
 * The best at calling tools first, with the memory that each takes at the default window. Qwen3 is trained on tools
 * and on many languages. SmolLM2 is there for networks and mirrors that do not serve it.
 */
const CANDIDATES = [
  { name: "Qwen/Qwen3-4B-GGUF", memory: 4 * GIB },
  { name: "Qwen/Qwen3-1.7B-GGUF", memory: 2.7 * GIB },
  { name: "Qwen/Qwen3-0.6B-GGUF", memory: 1.6 * GIB },
  { name: "HuggingFaceTB/SmolLM2-1.7B-Instruct", memory: 3.4 * GIB },
  { name: "HuggingFaceTB/SmolLM2-360M-Instruct", memory: 0 },
];

/** Half of the device's memory. What is free this moment says little, as phones and Macs fill it with caches. */
const spareMemory = (): number => Math.min(os.totalmem(), process.constrainedMemory() || Infinity) / 2;

/** The repositories to try, in order. */
export function candidatesFor(memory = spareMemory()): string[] {
  return CANDIDATES.filter((candidate) => candidate.memory <= memory).map(({ name }) => name);
}
