import type { CallOptions, Gate } from "@lyra/approval-audit";
import { type Media, type Text, told } from "@lyra/tool-schemas";
import type { AgentOptions } from "./agent-options.ts";
import type { EventSink } from "./event-stream.ts";
import type { Conversation, Message, Notice, Usage } from "./messages.ts";
import type { Model } from "./model.ts";
import type { Offer } from "./offer.ts";
import type { Transcript } from "./transcript.ts";

/** What an agent keeps from one run to the next. */
export interface AgentSetUp extends Pick<AgentOptions, "beforeStep" | "noteOn" | "tellsDate"> {
  model: Model;
  gate: Gate;
  conversation: Conversation;
  /** Given to the gate with every call. */
  policy: CallOptions;
  offer(loaded: string[], window: number): Promise<Offer>;
  /** Replaced by a narrower one when the provider's window turns out smaller than was thought. */
  transcript: Transcript;
  refusedPictures: WeakSet<Media>;
  /** All that changes with the model. */
  partsFor(model: Model): Pick<AgentSetUp, "model" | "offer" | "transcript" | "refusedPictures">;
}

/** The work on one message. */
export interface Run extends EventSink {
  session: AgentSetUp;
  turn: string;
  usage: Usage;
  /** The number of replies so far. */
  steps: number;
  hasFallenBack?: boolean;
  /** Those that the next stored reply will keep. */
  notices: Notice[];
}

/** As much of a run as its calls need, which is no model. */
export interface CallRun extends EventSink {
  session: Pick<AgentSetUp, "gate" | "conversation" | "policy" | "noteOn" | "tellsDate">;
  turn: string;
}

export function append({ conversation }: Pick<AgentSetUp, "conversation">, message: Message): void {
  conversation.messages.push(message);
  conversation.save?.(message);
}

/** Tells the person now, and keeps it for the reply that is being made. */
export function addNotice(run: Run, text: Text): void {
  const notice = told(text);
  run.notices.push(notice);
  run.emit({ type: "notice", ...notice });
}
