import type { Effect, ErrorCode, FileChange, Risk, Words } from "@lyra/tool-schemas";

/** What the gate made of a call. The first five let it run. */
export type Decision =
  | "safe"
  | "approved"
  | "approved_ahead"
  | "rule"
  | "session"
  | "rejected"
  | "expired"
  | "blocked"
  | "disabled"
  | "cancelled"
  | "invalid";

/**
 * A call that runs gives an `intent` before and an `outcome` after. One that does not gives an `outcome` alone, and so
 * does one with which a script only reads or drafts files.
 */
export interface AuditEntry {
  phase: "intent" | "outcome";
  /** The call's id. */
  call: string;
  /** The id of the call that made this one, for the calls of a script. */
  parent?: string;
  tool: string;
  decision: Decision;
  conversation?: string;
  /** Set for what the person did by hand. */
  by?: "owner";
  /** The host that made a call outside any conversation, and the name that its client gave. */
  source?: string;
  client?: string;
  risk?: Risk;
  summary?: string;
  /** The summary, for a host to translate. In a call's first row only. */
  words?: Words;
  /** In a call's first row only. Long values are cut, and give the SHA-256 of the whole. */
  arguments?: unknown;
  effects?: Effect[];
  ok?: boolean;
  error_code?: ErrorCode;
  error?: string;
  exit_code?: number;
  files?: Omit<FileChange, "diff">[];
}

/** Where the gate writes. `append` throws if the entry could not be stored. */
export interface AuditSink {
  append(entry: AuditEntry): void;
  /** Stores all of them or none. With it, the gate writes a script's calls on files many at a time. */
  appendAll?(entries: AuditEntry[]): void;
}
