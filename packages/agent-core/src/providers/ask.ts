import { say, type Text } from "@lyra/tool-schemas";
import type { Api } from "../messages.ts";
import { type Adaptations, adaptationFrom, applyAdaptations, limitIn, SMALLEST_LIMIT } from "./adaptations.ts";
import { describeModel } from "./catalogue.ts";
import type { Connection } from "./connection.ts";
import { droppedError, ModelError, ON_OVERFLOW, RefusedRequestError } from "./model-error.ts";
import { withoutRepeats } from "./repeated-calls.ts";
import { markReplayReset, refusesReplay, withLiveReplays } from "./stale-replay.ts";
import { splitThinking } from "./thinking-tags.ts";
import { truncatingWindow } from "./truncation.ts";
import {
  type Content,
  type Delta,
  type Fields,
  type ModelRequest,
  OUTPUT_LIMIT,
  type Reply,
  type Turn,
  type Wire,
  type WireOptions,
} from "./wire.ts";

const WIRES: Record<Api, () => Promise<{ wire: Wire }>> = {
  "openai-chat": () => import("./openai-chat.ts"),
  "openai-responses": () => import("./openai-responses.ts"),
  anthropic: () => import("./anthropic.ts"),
  gemini: () => import("./gemini.ts"),
};

const MOST_REFUSALS = 6;
// In characters. A conversation that is shorter fits any window.
const COULD_OVERFLOW = 6000;
const ABOUT_CONTENT = /content.?(filter|policy|management)|moderat|inspection|safety|inappropriate|risk/i;
const ABOUT_ADDITIONS = /defer_loading|deferred|tool_reference|additional_tools/i;
// Each reply lowers the balance, so asking for all that it covers would be refused again at the next step.
const AFFORDABLE_SHARE = 3 / 4;
const PROBE: Turn[] = [{ role: "user", text: "Say OK.", media: [] }];

type Ask = (request: ModelRequest, signal: AbortSignal, onDelta: (delta: Delta) => void) => Promise<Reply>;

/** Pictures are the likelier cause of a refusal, and the agent tries without them first. */
function mayOverflow({ status, remedy, detail }: RefusedRequestError, turns: Turn[]): boolean {
  const parts = turns.flatMap((turn): Content[] => (turn.role === "user" ? [turn] : turn.calls));
  if (remedy !== "change" || ![0, 400, 422].includes(status) || ABOUT_CONTENT.test(detail)) return false;
  return parts.every(({ media }) => media.length === 0) && JSON.stringify(turns).length > COULD_OVERFLOW;
}

/** Names the caller's own settings that have just been given up. */
function noticesOf(options: WireOptions, before: Adaptations, now: Adaptations): Text[] {
  const { model, temperature, reasoning, maxOutputTokens } = options;
  const lost = (field: RegExp): boolean =>
    !!now.without?.some((path) => field.test(path) && !before.without?.includes(path));
  const settings = [
    temperature !== undefined && lost(/temperature/) && say`temperature`,
    reasoning &&
      (lost(/^(reasoning(_effort)?|thinking|output_config)$|thinkingConfig/) ||
        (now.tools === "unreasoned" && before.tools !== now.tools)) &&
      say`reasoning effort`,
    maxOutputTokens && (lost(/max/) || now.limit !== before.limit) && say`output limit`,
  ];
  return settings.flatMap((setting) =>
    setting ? say`${model} refused the ${setting} that was set, so it is not used.` : [],
  );
}

/**
 * Makes a model's requests. One that is refused goes again without what was refused, and a change that got a reply is
 * kept for the later ones.
 */
export function createAsker(
  connection: Connection,
  options: WireOptions & { api: Api },
  kept: Adaptations,
  onAdaptation?: (lessons: Adaptations) => void,
): Ask {
  const { server } = connection;

  // The providers in the catalogue refuse what does not fit.
  const mayTruncate = !describeModel(options.model, server.baseUrl.href).prices;
  /** The output limit that a low balance allows. It is not kept, since the balance changes. */
  let affordable: number | undefined;

  const addsTools = (wire: Wire, lessons: Adaptations): boolean =>
    !lessons.toolsUpFront && !!wire.addsTools?.(options.model, server.baseUrl);

  function keep(lessons: Adaptations): void {
    if (JSON.stringify(lessons) === JSON.stringify(kept)) return;
    kept = lessons;
    onAdaptation?.(lessons);
  }

  function prepare(wire: Wire, request: ModelRequest, lessons: Adaptations): { usual: Fields; body: Fields } {
    const additions = addsTools(wire, lessons) ? request.additions : undefined;
    const build = (maxOutputTokens?: number): Fields =>
      wire.body({ ...request, additions }, { ...options, maxOutputTokens }, server.baseUrl) as Fields;
    const asked = build(options.maxOutputTokens);
    const isOver = lessons.limit !== undefined && (limitIn(asked, wire) ?? 0) > lessons.limit;
    const limit = affordable ?? (isOver ? lessons.limit : undefined);
    const usual = applyAdaptations(limit ? build(Math.min(limit, lessons.limit ?? limit)) : asked, wire, lessons);
    const body = typeof options.body === "function" ? options.body(usual, request) : { ...usual, ...options.body };
    return { usual, body };
  }

  /** Ends at the first sign of a reply, so that it costs little. */
  async function isTaken(wire: Wire, body: Fields, signal: AbortSignal): Promise<boolean> {
    try {
      for await (const _ of wire.send(connection, body, signal, options.model)) return true;
    } catch {
      signal.throwIfAborted();
    }
    return false;
  }

  return async (request, signal, onDelta) => {
    const before = kept;
    let lessons = kept;
    let afresh = false;
    let hasSpoken = false;
    const pass = (delta: Delta): void => {
      hasSpoken ||= !!delta.text;
      onDelta(delta);
    };
    for (let refusals = 0; ; refusals++) {
      const { wire } = await WIRES[lessons.tools === "responses" ? "openai-responses" : options.api]();
      const turns = withLiveReplays(request.turns, afresh);
      const { usual, body } = prepare(wire, { ...request, turns }, lessons);
      const splitter = splitThinking(pass, lessons.thinksFirst);
      try {
        const reply = await wire.read(wire.send(connection, body, signal, options.model), splitter.push);
        if (!reply) throw droppedError(server);
        const thinking = splitter.end();
        const truncatedTo = mayTruncate ? truncatingWindow(request, reply.usage) : undefined;
        // What a conversation without its thinking could not have says nothing about the model.
        const learned = afresh ? before : lessons;
        keep({
          ...learned,
          thinksFirst: thinking === "usual" ? undefined : true,
          window: truncatedTo ?? learned.window,
        });
        if (thinking === "leaked") {
          throw Object.assign(new ModelError("retry", say`The model's thinking ran into its answer`), {
            retryAfterMs: 0,
          });
        }
        const replay = afresh ? markReplayReset(reply.replay) : reply.replay;
        const notices = noticesOf(options, before, lessons);
        if (affordable && reply.cutBy === OUTPUT_LIMIT) {
          notices.push(
            say`The account's credit covers replies of only ${affordable} tokens. Add credit for longer ones.`,
          );
          affordable = undefined;
        }
        return { ...reply, calls: withoutRepeats(reply.calls), replay, notices, truncatedTo };
      } catch (error) {
        if (!(error instanceof RefusedRequestError) || hasSpoken || refusals === MOST_REFUSALS) throw error;
        if (error.affordable !== undefined) {
          if (error.affordable < SMALLEST_LIMIT) throw error;
          affordable = Math.floor(error.affordable * AFFORDABLE_SHARE);
          continue;
        }
        const lesson = adaptationFrom(error, usual, wire, lessons);
        const mayBeAdditions = request.additions && addsTools(wire, lessons) && error.remedy === "change";
        if (refusesReplay(error, turns)) afresh = true;
        else if (mayBeAdditions && (!lesson || ABOUT_ADDITIONS.test(error.detail)))
          lessons = { ...lessons, toolsUpFront: true };
        else if (lesson) lessons = { ...lessons, ...lesson };
        else {
          // Whatever the words: if the same request is taken without the conversation, a summary will mend it.
          const probe = mayOverflow(error, turns) && prepare(wire, { ...request, turns: PROBE }, lessons).body;
          if (!probe || !(await isTaken(wire, probe, signal))) throw error;
          throw new ModelError(
            "shorten",
            say`${server.baseUrl.host} refused the conversation: ${error.reason}`,
            ON_OVERFLOW,
          );
        }
      }
    }
  };
}
