import type { Content } from "./providers/wire.ts";

// Near enough for English, code and Chinese alike. The provider's own count corrects it after each reply.
const BYTES_PER_TOKEN = 3.5;
const TOKENS_PER_PICTURE = 1200;

export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
}

export function contentTokens({ text, media }: Content): number {
  return estimateTokens(text) + media.length * TOKENS_PER_PICTURE;
}

/** Keeps the start and the end of a text that is over `tokens`, and says between them what is missing. */
export function fit(text: string, tokens: number, advice = ""): string {
  const share = tokens / estimateTokens(text);
  if (!(share < 1)) return text;
  const bytes = Buffer.from(text);
  const kept = Math.floor(bytes.length * share);
  const head = bytes.toString("utf8", 0, Math.floor(kept * 0.75)).replace(/\uFFFD$/, "");
  const tail = bytes.toString("utf8", bytes.length - Math.floor(kept * 0.25)).replace(/^\uFFFD+/, "");
  const line = head.split("\n").length;
  const note = `${text.length - head.length - tail.length} characters, from line ${line} on, are cut to fit the context window.`;
  return `${head}\n[${`${note} ${advice}`.trim()}]\n${tail}`;
}
