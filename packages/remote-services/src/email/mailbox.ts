import type { DocumentReader, ExternalStep, FileAccess, StepLog, ToolContext, Words } from "@lyra/tool-schemas";
import type { ConnectOptions, Login } from "../account.ts";
import type { Imap, ImapOptions } from "./imap.ts";
import type { Numbering } from "./numbering.ts";
import { imapServer } from "./servers.ts";

/** What one call has to work with. */
export interface Mailbox {
  login: Login;
  workspace: FileAccess;
  global?: FileAccess;
  readDocument?: DocumentReader;
  undo?: StepLog;
  numbering: Numbering;
  context: ToolContext;
  timeoutMs?: number;
  /** Each use is a connection of its own, so none stays open while a person decides. */
  imap<Value>(work: (imap: Imap) => Promise<Value>, options?: Pick<ImapOptions, "patience">): Promise<Value>;
}

/** Where a recorded step was made. */
export interface StepAccount {
  account: string;
  /** The user and the host, since the id may be given to another mailbox later. */
  login: string;
}

export function stepAccount({ account }: Login): StepAccount {
  const { user, host } = imapServer(account);
  return { account: account.id, login: `${user} (${host})`.toLowerCase() };
}

/** Reaches the mailbox that a step was made in, or throws. */
export type Connect = (where: StepAccount, signal: AbortSignal) => Mailbox["imap"];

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
