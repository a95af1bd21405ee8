import { isObject } from "@lyra/platform";
import type { RefusedRequestError } from "./model-error.ts";
import type { Turn } from "./wire.ts";

// Claude's signed thinking holds only while all that came before it is unchanged, and other providers' only for one
// account. Once it is refused, the next reply is marked, so that the stored conversation remembers what to leave out.

const STALE = /signature|thinking\W* blocks?|encrypted.content.*(verif|decrypt)|invalid.encrypted/i;

const isMarked = (turn: Turn): boolean => turn.role === "assistant" && isObject(turn.replay) && "afresh" in turn.replay;

/** The replay of a reply that was made without the earlier ones. */
export const markReplayReset = (replay: unknown): unknown => ({ afresh: replay ?? null });

export function refusesReplay({ detail }: RefusedRequestError, turns: Turn[]): boolean {
  return STALE.test(detail) && turns.some((turn) => turn.role === "assistant" && turn.replay);
}

/** The turns with only the replays that still hold, or with none. */
export function withLiveReplays(turns: Turn[], none: boolean): Turn[] {
  const from = none ? turns.length : turns.findLastIndex(isMarked);
  return turns.map((turn, index) => {
    if (turn.role === "user" || index > from) return turn;
    return { ...turn, replay: index === from ? ((turn.replay as { afresh: unknown }).afresh ?? undefined) : undefined };
  });
}
