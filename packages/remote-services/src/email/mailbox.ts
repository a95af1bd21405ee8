import type { DocumentReader, ExternalStep, FileAccess, StepLog, ToolContext, Words } from "@lyra/tool-schemas";
import type { ConnectOptions, Login } from "../account.ts";
import type { Imap, ImapOptions } from "./imap.ts";

/** What one call has to work with. */
export interface Mailbox {
  login: Login;
  workspace: FileAccess;
  global?: FileAccess;
  readDocument?: DocumentReader;
  undo?: StepLog;
  context: ToolContext;
  timeoutMs?: number;
  /** Each use is a connection of its own, so none stays open while a person decides. */
  imap<Value>(work: (imap: Imap) => Promise<Value>, options?: Pick<ImapOptions, "patience">): Promise<Value>;
}

/** Reaches an account by its id. */
export type Connect = (account: string, signal: AbortSignal) => Mailbox["imap"];

export function connectionTo(login: Login, how: ConnectOptions): Mailbox["imap"] {
  return async (work, options) => (await import("./imap.ts")).withImap(login, { ...options, ...how }, work);
}

/** Makes a change, on record for undo if there is one. */
export function recorded<Data>(
  { undo, context }: Mailbox,
  step: ExternalStep<Data> & { summary: Words },
  apply: (update: (data: Data | undefined) => void) => Promise<void>,
): Promise<void> {
  return undo ? undo.record(step, context, apply) : apply(() => {});
}
