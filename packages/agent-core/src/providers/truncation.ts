import type { ModelRequest } from "./wire.ts";

// No window is smaller, so a lower count is one of something else.
const SMALLEST_COUNT = 1000;
// Prose and code take three to five bytes a token, and no real text comes near this.
const IMPOSSIBLE_BYTES_PER_TOKEN = 10;
// Enough, where the count is just that of a usual window.
const UNLIKELY_BYTES_PER_TOKEN = 5.5;
const SLACK = 8;

/** The text that every server reads. Pictures and earlier reasoning are left out, since they count unevenly. */
function textsOf({ system, tools, turns }: ModelRequest): string[] {
  const said = turns.flatMap((turn) => [
    turn.text,
    ...(turn.role === "user" ? [] : turn.calls.map(({ text }) => text)),
  ]);
  return [system, ...tools.map(({ description }) => description), ...said];
}

const bytesOf = (texts: string[]): number => texts.reduce((sum, text) => sum + Buffer.byteLength(text), 0);

/** The window of a server that counted far fewer tokens than were sent, as Ollama does once it has cut a prompt. */
export function truncatingWindow(request: ModelRequest, counted = 0): number | undefined {
  if (counted < SMALLEST_COUNT) return undefined;
  const window = Math.max(2048, 2 ** Math.ceil(Math.log2(counted - SLACK)));
  const most = counted * (Math.abs(window - counted) <= SLACK ? UNLIKELY_BYTES_PER_TOKEN : IMPOSSIBLE_BYTES_PER_TOKEN);
  const texts = textsOf(request);
  if (bytesOf(texts) <= most) return undefined;
  // Padding and rules take next to no tokens.
  return bytesOf(texts.map((text) => text.replace(/(.)\1{3,}/gs, "$1"))) > most ? window : undefined;
}
