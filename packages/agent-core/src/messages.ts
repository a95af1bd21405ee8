import type { ConversationState, Media, ToolResult, Words } from "@lyra/tool-schemas";

/** The wire formats. */
export type Api = "openai-chat" | "openai-responses" | "anthropic" | "gemini";

/** Token counts. `input` includes those read from the provider's cache. */
export interface Usage {
  input: number;
  output: number;
  cached: number;
}

export interface ToolCall {
  /** Lyra's own id, unique among all calls. Events, approvals, the audit log and undo use it. */
  id: string;
  /** The provider's id, which goes back to it with the result. */
  providerId?: string;
  tool: string;
  /** The parsed object, or the model's text where that is not one. */
  arguments: unknown;
  /** The reply ended before the arguments did, so the call never runs. */
  cutOff?: true;
  /** It was written as text that could not be read as a call, so it never runs. */
  unread?: true;
}

export interface UserMessage {
  role: "user";
  /** The person's own words. */
  content: string;
  /** Text that came with them, such as an attached file or piped input. It is data, not the person speaking. */
  attachments?: { name: string; text: string }[];
  media?: Media[];
  /** What came with them is private, so the conversation counts as having read private data. */
  privateData?: boolean;
  /** The day that the model is told with it, as `Sunday 2026-03-08`. The agent sets it. */
  date?: string;
}

/** Something that the person should know about a reply. No model is told it. */
export interface Notice {
  message: string;
  words?: Words;
}

export interface AssistantMessage {
  role: "assistant";
  content: string;
  reasoning?: string;
  calls?: ToolCall[];
  usage?: Usage;
  /** Such as that it was cut short, or that a fallback wrote it. */
  notices?: Notice[];
  /** No model wrote it: the person asked for its call by name. */
  direct?: true;
  /** Signatures and reasoning that the model which wrote this wants back unchanged. No other model gets them. */
  replay?: { api: string; model: string; data: unknown };
}

export interface ToolMessage {
  role: "tool";
  /** The call's `id`. */
  id: string;
  result: ToolResult;
  /** What the loop tells the model along with it. */
  note?: string;
}

/** Stands, in requests, for everything before it except the last `kept` messages. */
export interface SummaryMessage {
  role: "summary";
  content: string;
  kept: number;
  /** The person's latest message, word for word, when it is among those that this stands for. */
  request?: string;
}

/** Plain JSON, the same for every provider. */
export type Message = UserMessage | AssistantMessage | ToolMessage | SummaryMessage;

/** What an agent carries on. It adds to `messages` and changes `state` in place. */
export interface Conversation {
  id?: string;
  /** May leave out whatever the newest summary stands for. */
  messages: Message[];
  state: ConversationState;
  /** Stores a message that was just added, and the state as it now is. Called as each step ends. */
  save?(message: Message): void;
}
