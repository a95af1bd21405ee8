import {
  atField,
  type DocumentReader,
  defineTool,
  type FileAccess,
  hint,
  type Plan,
  type StepLog,
  say,
  type Tool,
  type ToolContext,
  type ToolSchema,
  type Words,
  worded,
} from "@lyra/tool-schemas";
import * as schemas from "@lyra/tool-schemas/email";
import { type AccountSource, accountsOfKind, type ConnectOptions, findLogin, type Login } from "../account.ts";
import { planDownload, readAttachment } from "./attachments.ts";
import { planFlags } from "./flags.ts";
import { listFolders } from "./folders.ts";
import type { Imap } from "./imap.ts";
import { listMessages } from "./list.ts";
import { connectionTo, type Mailbox } from "./mailbox.ts";
import { readMessage } from "./messages.ts";
import { planMove } from "./move.ts";
import { createNumberings } from "./numbering.ts";
import { senderOf } from "./servers.ts";

export interface EmailToolOptions extends Pick<ConnectOptions, "timeoutMs"> {
  accounts: AccountSource;
  /** Where attachments come from and are saved. */
  workspace: FileAccess;
  /** Shared storage, where an attachment can be saved too. */
  global?: FileAccess;
  /** Reads attachments, as `createDocumentReader` of `@lyra/documents` does. Without it they can only be saved. */
  readDocument?: DocumentReader;
  /** The `steps` of an undo journal that was given `createEmailReversers`. Without it, moves and flags have no undo. */
  undo?: StepLog;
}

// A server can be silent for long while it searches a large folder.
const PATIENCE_FOR_SEARCH = 3;

function reading({ imap }: Mailbox, summary: Words, read: (imap: Imap) => Promise<object>, patience = 1): Plan {
  const run: Plan["run"] = async () => ({ content: await imap(read, { patience: () => patience }) });
  return worded({ risk: "safe", summary, effects: [], readsPrivate: true, run });
}

/** The `email` family, for `imap://` and `imaps://` accounts. */
export function createEmailTools({ accounts, timeoutMs, ...places }: EmailToolOptions): Tool[] {
  const numberingOf = createNumberings();

  function mailboxTool<Args extends { account_id: string }>(
    schema: ToolSchema<Args>,
    plan: (mailbox: Mailbox, args: Args) => Plan | Promise<Plan>,
  ): Tool {
    return defineTool(schema, (args, context: ToolContext) => {
      const login = findLogin(accounts, "email", args.account_id);
      const imap = connectionTo(login, { signal: context.signal, timeoutMs });
      const numbering = numberingOf(login.account.id, context.conversation);
      return plan({ ...places, login, numbering, context, timeoutMs, imap }, args);
    });
  }

  function listAccounts(): object[] {
    return accountsOfKind(accounts, "email").map((account) => ({
      id: account.id,
      address: senderOf(account),
      can_send: account.smtp !== undefined,
      ...(account.unverified && { note: `Not usable until the user tests it.${hint("trust-account", account.id)}` }),
    }));
  }

  return [
    defineTool(schemas.listEmailAccounts, () =>
      worded({
        risk: "safe",
        summary: say`List the email accounts`,
        effects: [],
        run: async () => ({ content: { accounts: listAccounts() } }),
      }),
    ),
    mailboxTool(schemas.listEmailFolders, (mailbox, args) =>
      reading(mailbox, say`List the folders of ${args.account_id}`, listFolders),
    ),
    mailboxTool(schemas.listEmails, (mailbox, args) => {
      const summary = say`List ${args.folder || "INBOX"} of ${args.account_id}`;
      return reading(
        mailbox,
        summary,
        (imap) => listMessages(mailbox, imap, args),
        args.query || args.from || args.since || args.before ? PATIENCE_FOR_SEARCH : 1,
      );
    }),
    mailboxTool(schemas.readEmail, (mailbox, args) => {
      const summary = say`Read message ${args.uid} in ${args.folder || "INBOX"} of ${args.account_id}`;
      const plan = reading(mailbox, summary, (imap) => readMessage(imap, args, !!mailbox.context.draft));
      const { attachment_id } = args;
      return attachment_id ? { ...plan, run: () => readAttachment(mailbox, { ...args, attachment_id }) } : plan;
    }),
    mailboxTool(schemas.setEmailFlags, planFlags),
    mailboxTool(schemas.moveEmails, planMove),
    mailboxTool(schemas.downloadEmailAttachment, planDownload),
    mailboxTool(schemas.saveEmailDraft, async (...call) => (await import("./outgoing.ts")).planDraft(...call)),
    mailboxTool(schemas.sendEmail, async (...call) => (await import("./outgoing.ts")).planSend(...call)),
  ];
}

/** Logs in to IMAP and opens the inbox, then logs in to SMTP if there is a server for it. Throws what a tool would. */
export async function checkEmailAccount(login: Login, options: ConnectOptions = {}): Promise<void> {
  const { withImap } = await import("./imap.ts");
  await withImap(login, options, ({ client }) => client.mailboxOpen("INBOX", { readOnly: true }));
  if (!login.account.smtp) return;
  const { withSmtp } = await import("./smtp.ts");
  await withSmtp(login, options, async () => {}).catch((error: unknown) => Promise.reject(atField("smtp", error)));
}
