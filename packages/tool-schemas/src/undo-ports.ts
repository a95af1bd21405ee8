// How a change that is not to files gets into undo's history, and back out. `@lyra/workspace-fs` keeps the history.

import type { ToolContext } from "./context.ts";
import type { Effect } from "./plan.ts";
import type { Text, Words } from "./words.ts";

/** A change with an inverse of its own, such as moving mail. */
export interface ExternalStep<Data = unknown> {
  /** Names its `StepReverser`. */
  kind: string;
  /**
   * JSON, and a stored format: every later version of the reverser must read it. Text that is only for people goes in
   * properties named `shown`, at any depth, which are erased when the step's conversation is deleted.
   */
  data: Data;
}

export interface RecordedStep {
  step: ExternalStep;
  conversation?: string;
  /** It is what an undo did. */
  isUndo: boolean;
}

export interface StepLog {
  /** The steps on record from about this time on, in milliseconds, newest first. */
  since(time: number): RecordedStep[];
  /**
   * Stores the step and only then calls `apply`, so its data must hold also if a kill leaves it half made. `update`
   * replaces the data, or with nothing says that no change was made. If `apply` throws, the step stays on record.
   */
  record<Data>(
    step: ExternalStep<Data> & { summary: Words },
    context: ToolContext,
    apply: (update: (data: Data | undefined) => void) => Promise<void>,
  ): Promise<void>;
  /** Adds what else a call did, and no undo takes back, to the record of its changes, if it has one. */
  leave(context: ToolContext, summaries: Text[]): void;
}

export interface StepReversed<Data> {
  /** The step that takes this reversal back. Without it, nothing went back. */
  inverse?: Data;
  /** What went back, in a sentence. */
  done: Text;
  /** What could not be found, each by name. */
  missing: Text[];
}

/** Takes back the steps of one kind. To redo is to reverse the inverse. */
export interface StepReverser<Data = unknown> {
  /** For the card, from the data alone: the step before it in the same undo may have to bring its items back first. */
  describe(data: Data): { summary: Words; items: Text[]; effects: Effect[] };
  /** It calls `update` before it changes anything. After a failure or a kill, it is called again with that data. */
  reverse(
    data: Data,
    run: Pick<ToolContext, "signal" | "progress"> & { update(data: Data): void },
  ): Promise<StepReversed<Data>>;
}
