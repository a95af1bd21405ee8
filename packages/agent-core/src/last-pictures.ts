import type { Content, Exchange, Turn } from "./providers/wire.ts";

// Dropping a picture changes an early part of the request, which costs the provider's cache. So several go at once.
const MOST_PICTURES = 6;
const KEPT_PICTURES = 3;

export const contentsOf = (turn: Turn): Content[] => (turn.role === "user" ? [turn] : turn.calls);

/**
 * The turns whose pictures are no longer sent. The newest pictures stay however many they are, and so do the last that
 * the person attached, which the model cannot fetch again. The answer changes only when a picture is added.
 */
export function pastPictures(turns: Turn[]): Set<Turn> {
  const past = new Set<Turn>();
  const shown = new Map<Turn, number>();
  let total = 0;
  let attached: Turn | undefined;
  for (const turn of turns) {
    let count = 0;
    for (const { media } of contentsOf(turn)) count += media.length;
    if (count === 0) continue;
    if (turn.role === "user") attached = turn;
    total += count;
    const pinned = attached && attached !== turn ? (shown.get(attached) ?? 0) : 0;
    for (const [old, pictures] of total - pinned > MOST_PICTURES ? shown : []) {
      if (total - pinned <= KEPT_PICTURES) break;
      if (old === attached) continue;
      past.add(old);
      shown.delete(old);
      total -= pictures;
    }
    shown.set(turn, count);
  }
  return past;
}

/** Tells the model, while it still sees them, that a step has more pictures than will outlast the next few. */
export function withPictureWarning(calls: Exchange[]): Exchange[] {
  const count = calls.reduce((sum, { media }) => sum + media.length, 0);
  if (count <= KEPT_PICTURES) return calls;
  const warning = `[Write down what you need from these ${count} pictures before you ask for more: past ${MOST_PICTURES}, they leave your view.]`;
  return calls.map((call, at) => (at === calls.length - 1 ? { ...call, text: `${call.text}\n${warning}` } : call));
}

/** The same turn, with a remark in place of its pictures. */
export function withoutPictures(turn: Turn): Turn {
  const strip = <Item extends Content>(item: Item): Item =>
    item.media.length === 0
      ? item
      : { ...item, text: `${item.text}\n[Its picture is no longer shown: only the last few are.]`, media: [] };
  return turn.role === "user" ? strip(turn) : { ...turn, calls: turn.calls.map(strip) };
}
