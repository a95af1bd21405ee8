// Which words a conversation has from private data, so that a search query can be told to hold some. They are kept in
// its state as a Bloom filter: small whatever was read, and wrong only on the side of asking.
import { fold } from "./text.ts";

interface State {
  privateData?: boolean;
  /** Absent beside `privateData` when not all of it could be read as words, as with a picture. */
  privateWords?: string;
  typedWords?: string[];
}

const FILTER_BYTES = 8192;
const SEEDS = [0x811c9dc5, 0x9747b28c, 0x2545f491];
// Far more than fills the filter.
const MOST_CHARACTERS = 1 << 20;
const MOST_TYPED = 1000;
// Slow to make, so it waits for its first use.
const unspaced = (): RegExp => /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Hangul}]+/gu;
const COMMON = new Set(
  "the and for are was with from that this how what when where who why not you can has have does".split(" "),
);

const runsOf = (text: string, length: number): string[] =>
  Array.from({ length: Math.max(1, text.length - length + 1) }, (_, at) => text.slice(at, at + length));

/** Words; pairs of characters where a script has no spaces; and runs of digits, however a number is grouped. */
function wordsOf(text: string): string[] {
  const folded = fold(text)
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize();
  const words = folded.replace(unspaced(), " ").match(/[\p{L}\p{M}]{3,}|\d{3,}/gu) ?? [];
  const numbers = (folded.match(/\d(?:[ .,-]?\d){3,}/g) ?? []).map((number) => number.replace(/\D/g, ""));
  return [
    ...words.filter((word) => !COMMON.has(word)),
    ...(folded.match(unspaced()) ?? []).flatMap((run) => runsOf(run, 2)),
    ...numbers.flatMap((digits) => runsOf(digits, 4)),
  ];
}

function bitsOf(word: string): number[] {
  return SEEDS.map((seed) => {
    let hash = seed;
    for (let at = 0; at < word.length; at++) hash = Math.imul(hash ^ word.charCodeAt(at), 0x5bd1e995) ^ (hash >>> 15);
    return (Math.imul(hash ^ (hash >>> 13), 0x85ebca6b) >>> 16) % (FILTER_BYTES * 8);
  });
}

function filterOf({ privateData, privateWords }: State): Buffer | undefined {
  if (!privateData) return Buffer.alloc(FILTER_BYTES);
  return privateWords === undefined ? undefined : Buffer.from(privateWords, "base64");
}

function store(state: State, filter: Buffer | undefined): void {
  state.privateData = true;
  if (filter) state.privateWords = filter.toString("base64");
  else delete state.privateWords;
}

/** The strings and numbers of a JSON value, without its keys, or nothing if that is more than the filter can take. */
function valuesOf(content: unknown): string | undefined {
  let text = "";
  function fits(value: unknown): boolean {
    if (typeof value === "object" && value) return (Array.isArray(value) ? value : Object.values(value)).every(fits);
    text += `${value ?? ""}\n`;
    return text.length <= MOST_CHARACTERS;
  }
  return content !== undefined && fits(content) ? text : undefined;
}

/** Notes that private data was read. Without `content`, any word may have come from it. */
export function notePrivate(state: State, content?: unknown): void {
  const text = valuesOf(content);
  const filter = text === undefined ? undefined : filterOf(state);
  if (filter) for (const bit of [...new Set(wordsOf(text ?? ""))].flatMap(bitsOf)) setBit(filter, bit);
  store(state, filter);
}

function setBit(filter: Buffer, bit: number): void {
  filter[bit >> 3] = (filter[bit >> 3] ?? 0) | (1 << (bit & 7));
}

/** Adds what `other` has read to `state`. */
export function mergePrivate(state: State, other: State): void {
  if (!other.privateData) return;
  const ours = filterOf(state);
  const theirs = filterOf(other);
  store(state, ours && theirs && Buffer.from(ours.map((byte, at) => byte | (theirs[at] ?? 0))));
}

/** The person's own words are theirs to have searched for, also where private data has them too. */
export function noteTyped(state: State, text: string): void {
  const words = wordsOf(text.slice(0, MOST_CHARACTERS));
  if (words.length > 0) state.typedWords = [...new Set([...(state.typedWords ?? []), ...words])].slice(-MOST_TYPED);
}

export function holdsPrivateWords(state: State, text: string): boolean {
  if (!state.privateData) return false;
  const filter = filterOf(state);
  const wasRead = (word: string): boolean =>
    !filter || bitsOf(word).every((bit) => (filter[bit >> 3] ?? 0) & (1 << (bit & 7)));
  return wordsOf(text).some((word) => !state.typedWords?.includes(word) && wasRead(word));
}
