import os from "node:os";

const GIB = 2 ** 30;
// The system keeps some memory to itself, so that an "8 GB" phone reports about 7.2 GiB.
const REPORTED_SHARE = 0.87;

/**
 * The best at calling tools first, with the memory that each takes at the default window. The repositories that are
 * not GGUF are there for networks and mirrors that serve no other.
 */
const CANDIDATES = [
  { name: "Qwen/Qwen3-4B-GGUF", memory: 4 * GIB },
  { name: "ggml-org/SmolLM3-3B-GGUF", memory: 3 * GIB },
  { name: "HuggingFaceTB/SmolLM3-3B", memory: 3 * GIB },
  { name: "Qwen/Qwen3-1.7B-GGUF", memory: 2.7 * GIB },
  { name: "Qwen/Qwen3-0.6B-GGUF", memory: 1.6 * GIB },
  { name: "HuggingFaceTB/SmolLM2-1.7B-Instruct", memory: 3.4 * GIB },
  { name: "HuggingFaceTB/SmolLM2-360M-Instruct", memory: 0 },
];

const reportedMemory = (): number => Math.min(os.totalmem(), process.constrainedMemory() || Infinity);

/**
 * The repositories to try, in order: those that fit in half of the device's memory. What is free this moment says
 * little, as phones and Macs fill it with caches.
 */
export function candidatesFor(reported = reportedMemory()): string[] {
  return CANDIDATES.filter(({ memory }) => memory <= reported / REPORTED_SHARE / 2).map(({ name }) => name);
}
