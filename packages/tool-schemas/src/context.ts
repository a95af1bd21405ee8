import type { Draft } from "./file-ports.ts";
import type { Plan } from "./plan.ts";
import type { ToolResult } from "./result.ts";
import type { Words } from "./words.ts";

/** News from a running call: a piece of live output, a count of bytes or items, or a line of status. */
export interface Progress {
  output?: string;
  done?: number;
  total?: number;
  unit?: "bytes";
  message?: string;
  /** The message, for a host to translate. */
  words?: Words;
}

export interface Question {
  question: string;
  /** The question, for a host to translate. */
  words?: Words;
  title?: string;
  titleWords?: Words;
  /** With `words`, each is a whole phrase that a host can translate. The answer is its English. */
  options?: string[];
  /** A password or key. The host masks it, keeps no copy, and gives it exactly as typed, or "" if it is declined. */
  secret?: boolean;
}

export interface TodoItem {
  id: string;
  text: string;
  status: "pending" | "running" | "completed" | "blocked" | "skipped";
  note?: string;
}

export interface WebSource {
  title: string;
  url: string;
  used_for?: string;
}

/** JSON that is stored with a conversation and never summarised away. A tool may keep keys of its own. */
export interface ConversationState {
  todo?: TodoItem[];
  /** Families offered to the model beyond the everyday ones, in the order of loading. */
  families?: string[];
  /** Set by the gate once a plan marked `readsPrivate` has run. */
  privateData?: boolean;
  /** Which words that data held, in a form of Lyra's own. Without it, any word may have come from there. */
  privateWords?: string;
  /** The words of the person's own messages. */
  typedWords?: string[];
  /** Set by the gate once a result has had a key masked. */
  sawMask?: boolean;
  /** The URLs in the person's own messages, as they were typed. */
  typedUrls?: string[];
  /** What the current turn's answer rests on. A new turn clears it. */
  sources?: WebSource[];
  /** The conversation's id, if it is a run that no person started. Mail that it sends says so. */
  automaticRun?: string;
  /** For a call outside a conversation: the model that its scripts and sub-agents ask. By default the current one. */
  model?: string;
  [key: string]: unknown;
}

/** Where a call belongs. Undo and the audit log group changes by these. */
export interface CallPlace {
  /** Unique among all calls. */
  id: string;
  /** Shared by the calls that answer one message from the person. */
  turn?: string;
  conversation?: string;
}

/** A model sees a mask in place of each key, and may copy that into a file. */
export interface SecretGuard {
  /** For what a tool stores to be shown later. The gate masks its result. */
  mask<Value>(value: Value): Value;
  holdsMask(text: string): boolean;
  /** Throws if `after` has fewer real keys than `before`, and more masks. */
  refuseLoss(before: string, after: string, file: string): void;
}

export interface ToolContext extends CallPlace {
  signal: AbortSignal;
  state: ConversationState;
  progress(update: Progress): void;
  /**
   * The call's changes to files go into this draft and not to the disk, and its reads see what is there. Such
   * a call is a script's, so its result is whole: nothing is cut or paged to spare a model's context.
   */
  draft?: Draft;
  /** The id of the call, such as a script's, in whose batch this one is. One undo takes back all their changes. */
  partOf?: string;
  /** Absent when there is no one to ask. */
  ask?(question: Question, signal: AbortSignal): Promise<string>;
  /** Absent when no key is known. */
  secrets?: SecretGuard;
  /** Passes another call through the same gate, for the same approver and with no more rights than this one. */
  call(tool: string, args: unknown, options?: InnerCallOptions): Promise<ToolResult>;
}

export interface InnerCallOptions extends Partial<Pick<ToolContext, "id" | "signal" | "state" | "progress" | "draft">> {
  readOnly?: boolean;
  batch?: Batch;
}

/** A change that was planned and not made. */
export interface DeferredCall {
  tool: string;
  args: unknown;
  plan: Omit<Plan, "run">;
  /** Makes and logs it, once. It is `blocked` unless the call that made the batch was approved at this risk. */
  run(): Promise<ToolResult>;
}

/**
 * The calls of one job, such as a script: the same object goes with each. Only `scriptable` tools can be called, a read
 * asks once for its folder or account, and the log names the call that made them.
 */
export interface Batch {
  /** Gets each call that would change something at once, in place of its being asked about and run. */
  defer(call: DeferredCall): void;
  /** Hears when a call starts to wait for the person, and when it stops. */
  onWait?(waiting: boolean): void;
  /** Set by the gate once one of the calls has read private data. */
  readsPrivate?: boolean;
}
