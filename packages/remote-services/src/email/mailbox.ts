import type { DocumentReader, FileAccess, ToolContext } from "@lyra/tool-schemas";
import type { Login } from "../account.ts";
import type { Imap, ImapOptions } from "./imap.ts";

/** What one call has to work with. */
export interface Mailbox {
  login: Login;
  workspace: FileAccess;
  global?: FileAccess;
  readDocument?: DocumentReader;
  context: ToolContext;
  timeoutMs?: number;
  /** Each use is a connection of its own, so none stays open while a person decides. */
  imap<Value>(work: (imap: Imap) => Promise<Value>, options?: Pick<ImapOptions, "patience">): Promise<Value>;
}
