import { setTimeout as sleep } from "node:timers/promises";
import { type Media, reasonFor, say, told } from "@lyra/tool-schemas";
import { contentsOf } from "./last-pictures.ts";
import { ModelError } from "./providers/model-error.ts";
import type { Content, Delta, ModelRequest, Reply } from "./providers/wire.ts";
import { addNotice, type Run } from "./run.ts";
import { recoverCalls } from "./written-calls/recover.ts";

const RETRIES = 5;
const FIRST_DELAY_MS = 500;

/** The text and reasoning of a reply so far. */
export type Streamed = Record<Delta["type"], string>;

function without(request: ModelRequest, isLeftOut: (picture: Media) => boolean): ModelRequest {
  const strip = <Item extends Content>(item: Item): Item =>
    item.media.some(isLeftOut)
      ? {
          ...item,
          text: `${item.text}\n[A picture is left out here, because you cannot see it.]`,
          media: item.media.filter((picture) => !isLeftOut(picture)),
        }
      : item;
  const turns = request.turns.map((turn) =>
    turn.role === "user" ? strip(turn) : { ...turn, calls: turn.calls.map(strip) },
  );
  return { ...request, turns };
}

async function withRetries(run: Run, request: ModelRequest, streamed: Streamed, quiet: boolean): Promise<Reply> {
  const onDelta = (delta: Delta): void => {
    if (!delta.text) return;
    streamed[delta.type] += delta.text;
    if (!quiet) run.emit(delta);
  };
  for (let attempt = 1; ; attempt++) {
    try {
      const reply = await recoverCalls(run, request, onDelta);
      for (const key of ["input", "output", "cached"] as const) run.usage[key] += reply.usage?.[key] ?? 0;
      for (const notice of reply.notices ?? []) addNotice(run, notice);
      return reply;
    } catch (error) {
      if (!(error instanceof ModelError) || error.remedy !== "retry" || attempt > RETRIES) throw error;
      const delay_ms = error.retryAfterMs ?? Math.round(FIRST_DELAY_MS * 2 ** (attempt - 1) * (1 + Math.random() / 4));
      Object.assign(streamed, { text: "", reasoning: "" });
      run.emit({ type: "retry", attempt, delay_ms, ...told(reasonFor(error)) });
      await sleep(delay_ms, undefined, { signal: run.signal });
    }
  }
}

/**
 * Asks the model, again after a passing failure, and fills `streamed` as the reply comes. Providers refuse a picture in
 * many different words, so any refused request that holds pictures is tried once without them.
 */
export async function requestReply(run: Run, request: ModelRequest, streamed: Streamed, quiet = false): Promise<Reply> {
  const { model, refusedPictures } = run.session;
  const isLeftOut = (picture: Media): boolean => !model.vision || refusedPictures.has(picture);
  const pictures: Media[] = [];
  for (const turn of request.turns) for (const { media } of contentsOf(turn)) pictures.push(...media);
  try {
    const reply = await withRetries(
      run,
      pictures.some(isLeftOut) ? without(request, isLeftOut) : request,
      streamed,
      quiet,
    );
    const newest = request.turns.at(-1);
    if (!quiet && newest && contentsOf(newest).some(({ media }) => media.some(isLeftOut)))
      addNotice(run, say`${model.model} cannot see pictures, so it answered without them.`);
    return reply;
  } catch (error) {
    const wasRefused =
      error instanceof ModelError && error.remedy === "change" && !streamed.text && !streamed.reasoning;
    if (!wasRefused || pictures.every(isLeftOut)) throw error;
    const reply = await withRetries(
      run,
      without(request, () => true),
      streamed,
      quiet,
    );
    for (const picture of pictures) refusedPictures.add(picture);
    addNotice(run, say`The model answered without the pictures, which it refused. ${reasonFor(error)}`);
    return reply;
  }
}
