import type { Usage } from "../messages.ts";
import type { ModelRequest } from "./wire.ts";

// No window is smaller, so a lower count is one of something else.
const SMALLEST_COUNT = 1000;
// Prose and code take three to five bytes a token, and no real text comes near this.
const IMPOSSIBLE_BYTES_PER_TOKEN = 10;
// Enough, where the count is just that of a usual window.
const UNLIKELY_BYTES_PER_TOKEN = 5.5;
const SMALLEST_WINDOW = 2048;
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

/**
 * Leaves out what makes bytes a poor guide to tokens: padding and rules, which take next to none, and the two or three
 * bytes of each letter in alphabets such as the Cyrillic, Indic and Thai ones.
 */
const plain = (text: string): string => text.replace(/(.)\1{3,}/gs, "$1").replace(/[\u0080-\u2dff]/g, "a");

/** The window of a server that counted far fewer tokens than were sent, as Ollama does once it has cut a prompt. */
export function truncatingWindow(request: ModelRequest, usage?: Usage): number | undefined {
  const { input = 0, cached = 0 } = usage ?? {};
  // Some gateways leave what was cached out of the input.
  const counted = cached > input ? input + cached : input;
  if (counted < SMALLEST_COUNT) return undefined;
  const power = Math.max(SMALLEST_WINDOW, 2 ** Math.ceil(Math.log2(counted - SLACK)));
  const isAt = (window: number): boolean => window >= SMALLEST_WINDOW && Math.abs(window - counted) <= SLACK;
  const most = counted * (isAt(power) ? UNLIKELY_BYTES_PER_TOKEN : IMPOSSIBLE_BYTES_PER_TOKEN);
  const texts = textsOf(request);
  if (bytesOf(texts) <= most || bytesOf(texts.map(plain)) <= most) return undefined;
  // A round count is the window itself. Any other is what was left after whole messages were dropped.
  return [1024, 1000].map((step) => Math.round(counted / step) * step).find(isAt) ?? power;
}
