import { setTimeout } from "node:timers/promises";
import { clip, messageOf } from "@lyra/platform";
import { joined, LyraError, type Plan, say, worded } from "@lyra/tool-schemas";
import {
  type ComposedEmail,
  composeEmail,
  type EmailArguments,
  type OutgoingEmail,
  prepareEmail,
  previewEmail,
  recipientsOf,
} from "./compose.ts";
import { specialFolder } from "./folders.ts";
import type { Imap } from "./imap.ts";
import type { Mailbox } from "./mailbox.ts";
import { findMessage } from "./messages.ts";
import { filesSent } from "./providers.ts";
import { smtpServer } from "./servers.ts";
import { deliver } from "./smtp.ts";

const FILING_DELAY_MS = 2000;

/** A server is silent while a message is uploaded to it, so the wait allows for a slow link. */
const allowFor = (raw: Buffer): { patience(): number } => ({ patience: () => 1 + raw.length / 500_000 });

export async function planDraft(mailbox: Mailbox, args: EmailArguments): Promise<Plan> {
  const { id } = mailbox.login.account;
  const email = await prepareEmail(mailbox, args);
  return worded({
    risk: "changes",
    summary: say`Save the draft "${clip(email.subject, 100)}" in ${id}`,
    effects: [{ action: "draft email", resource: id, scope: id }, ...email.files.map(({ effect }) => effect)],
    preview: previewEmail(email),
    async run() {
      const raw = await (await composeEmail(email)).build("own");
      const { destination, uid } = await mailbox.imap(async (imap) => {
        const folder = await specialFolder(imap, "Drafts");
        return imap.sure(await imap.client.append(folder, raw, ["\\Draft", "\\Seen"]));
      }, allowFor(raw));
      return { content: { status: "draft saved", folder: destination, uid } };
    },
  });
}

/** Looks through whole headers, since some providers cannot search them and some move the id to one of their own. */
async function holds({ client }: Imap, folder: string, messageId: string): Promise<boolean> {
  const { exists } = await client.mailboxOpen(folder, { readOnly: true });
  const latest = exists > 0 ? await client.fetchAll(`${Math.max(1, exists - 9)}:*`, { headers: true }) : [];
  await client.mailboxClose();
  return latest.some(({ headers }) => headers?.includes(messageId));
}

/** Sees to it that the Sent folder has one copy, and that the message which was answered says so. */
async function file(mailbox: Mailbox, { answers }: OutgoingEmail, { build, messageId }: ComposedEmail): Promise<void> {
  const byProvider = filesSent(smtpServer(mailbox.login.account).host);
  if (byProvider === "by setting") await setTimeout(FILING_DELAY_MS);
  if (byProvider !== "always") {
    const raw = await build("own");
    await mailbox.imap(async (imap) => {
      const folder = await specialFolder(imap, "Sent");
      if (!(await holds(imap, folder, messageId))) imap.sure(await imap.client.append(folder, raw, ["\\Seen"]));
    }, allowFor(raw));
  }
  if (!answers) return;
  const marked = mailbox.imap(async (imap) => {
    const { uid } = await findMessage(imap, answers, { writable: true });
    await imap.client.messageFlagsAdd(String(uid), ["\\Answered"], { uid: true });
  });
  // Only a mark on a message that may have been moved since.
  await marked.catch(() => {});
}

export async function planSend(mailbox: Mailbox, args: EmailArguments): Promise<Plan> {
  const { login, context, timeoutMs } = mailbox;
  // An account that cannot send fails here, before anyone is asked.
  smtpServer(login.account);
  const email = await prepareEmail(mailbox, args);
  const to = recipientsOf(email);
  if (to.length === 0) throw new LyraError("bad_arguments", "There is no recipient. Give an address in to.");
  return worded({
    risk: "destructive",
    summary: say`Send "${clip(email.subject, 100)}" to ${joined(to.slice(0, 3), ", ")}${to.length > 3 ? say` and ${to.length - 3} more` : ""}`,
    effects: [
      ...to.map((resource) => ({ action: "send email", resource })),
      ...email.files.map(({ effect }) => effect),
    ],
    preview: previewEmail(email),
    async run() {
      const composed = await composeEmail(email);
      const message = { from: email.from.address, to, raw: await composed.build("sent") };
      const { accepted, refused } = await deliver(login, message, {
        signal: context.signal,
        progress: context.progress,
        timeoutMs,
      });
      // It has gone. From here on nothing may look like a failure, or it would be sent again.
      const warning = await file(mailbox, email, composed).catch(
        (error: unknown) => `It was sent, but no copy was saved in Sent: ${messageOf(error)}`,
      );
      const status = refused.length > 0 ? "sent to the accepted recipients only; do not send it to them again" : "sent";
      return { content: { status, message_id: composed.messageId, accepted, refused, ...(warning && { warning }) } };
    },
  });
}
