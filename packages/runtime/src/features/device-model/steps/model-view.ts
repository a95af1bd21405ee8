import type { ModelRequest, ModelTurn } from "@lyra/agent-core";
import { isObject } from "@lyra/platform";
import { plainResult } from "./results.ts";
import { type Call, withShortcuts } from "./shortcuts.ts";

/** What is stored with a step, so that the model later reads it as one that it could have written. */
export interface Replay {
  /** In the place of the thoughts that were shown. */
  thought?: string;
  /** The call as the model wrote it, where that was of a shortcut. */
  written?: Call;
  /** Its change was put off for a look. */
  isPutOff?: boolean;
}

export const replayOf = (turn?: ModelTurn): Replay =>
  turn?.role === "assistant" && isObject(turn.replay) ? turn.replay : {};

/** A request with the shortcuts among its tools, and each call as the model knows it. */
export function modelView(request: ModelRequest): ModelRequest {
  const turns = request.turns.map((turn): ModelTurn => {
    if (turn.role === "user") return turn;
    const { thought = turn.reasoning, written } = replayOf(turn);
    return {
      ...turn,
      reasoning: thought,
      calls: turn.calls.map((call) => ({ ...call, ...written, ...plainResult(call, !!written) })),
    };
  });
  return { ...request, tools: withShortcuts(request.tools), turns };
}
