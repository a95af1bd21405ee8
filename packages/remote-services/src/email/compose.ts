import { randomUUID } from "node:crypto";
import { basename } from "node:path";
import { buffer } from "node:stream/consumers";
import { escapeLine, formatBytes } from "@lyra/platform";
import { type FileSource, joined, LyraError, mapContent, say, type WordedPreview } from "@lyra/tool-schemas";
import type * as schemas from "@lyra/tool-schemas/email";
import type { MailboxAddress } from "nodemailer/lib/addressparser";
import MailComposer from "nodemailer/lib/mail-composer";
import type * as z from "zod";
import { headerText, parseAddresses, showAddresses } from "./addresses.ts";
import type { Mailbox } from "./mailbox.ts";
import { type FoundMessage, findMessage, nameMessage } from "./messages.ts";
import { senderOf } from "./servers.ts";

export type EmailArguments = z.infer<typeof schemas.sendEmail.input>;

/** A message that has been checked. What is shown and what is sent are both made from it. */
export interface OutgoingEmail {
  from: MailboxAddress;
  to: MailboxAddress[];
  cc: MailboxAddress[];
  bcc: MailboxAddress[];
  subject: string;
  text?: string;
  html?: string;
  files: FileSource[];
  answers?: FoundMessage;
  headers?: Record<string, string>;
}

export interface ComposedEmail {
  messageId: string;
  /** Only the sender's own copy names the blind recipients. */
  build(copy: "own" | "sent"): Promise<Buffer>;
}

const MOST_RECIPIENTS = 100;
const LARGEST_ATTACHMENTS = 20 * 1024 * 1024;
const MOST_REFERENCES = 20;

/** Every address that gets the message, once. */
export function recipientsOf({ to, cc, bcc }: Pick<OutgoingEmail, "to" | "cc" | "bcc">): string[] {
  return [...new Set([...to, ...cc, ...bcc].map(({ address }) => address))];
}

export async function prepareEmail(
  { login, workspace, imap, context }: Mailbox,
  args: EmailArguments,
): Promise<OutgoingEmail> {
  const [from] = parseAddresses("The account's address (?from= in its URL)", senderOf(login.account)) as [
    MailboxAddress,
  ];
  const people = {
    to: parseAddresses("to", args.to),
    cc: parseAddresses("cc", args.cc),
    bcc: parseAddresses("bcc", args.bcc),
  };
  if (recipientsOf(people).length > MOST_RECIPIENTS) {
    throw new LyraError("too_large", `A message can have ${MOST_RECIPIENTS} recipients. Split them over several.`);
  }
  const subject = headerText("subject", args.subject);
  const files = await Promise.all((args.attachments ?? []).map((path) => workspace.source(path, context)));
  const size = files.reduce((sum, file) => sum + file.size, 0);
  if (size > LARGEST_ATTACHMENTS) {
    const limit = formatBytes(LARGEST_ATTACHMENTS);
    throw new LyraError(
      "too_large",
      `The attachments come to ${formatBytes(size)}, over the limit of ${limit}. Send fewer, or a link.`,
    );
  }
  const { reply_uid: uid, reply_folder: folder } = args;
  const answers = uid ? await imap((connection) => findMessage(connection, { uid, folder })) : undefined;
  // RFC 3834: no absence note answers it, and a task that watches the mailbox knows its own mail.
  const run = context.state.automaticRun;
  const headers = run ? { "Auto-Submitted": `auto-generated; run=${run}` } : undefined;
  return { from, ...people, subject, text: args.text_body, html: args.html_body, files, answers, headers };
}

/** All of it: every recipient, the attachments, and both bodies, the HTML as its source so that it hides nothing. */
export function previewEmail({ from, to, cc, bcc, subject, text, html, files, answers }: OutgoingEmail): WordedPreview {
  const people = [
    [say`From`, [from]],
    [say`To`, to],
    [say`Cc`, cc],
    [say`Bcc`, bcc],
  ] as const;
  const headers = joined(
    [
      ...people.map(([name, list]) => list.length > 0 && say`${name}: ${showAddresses([...list])}`),
      say`Subject: ${subject || say`(none)`}`,
      answers && say`In reply to: ${nameMessage(answers)}`,
      ...files.map(({ shown, size }) => say`Attachment: ${shown} (${formatBytes(size)})`),
    ],
    "\n",
  );
  return {
    kind: "text",
    text: joined([mapContent(headers, escapeLine), text, html && say`HTML version:\n${html}`], "\n\n"),
  };
}

function threadOf({ envelope = {}, headers }: FoundMessage): { inReplyTo?: string; references: string[] } {
  const ids = (text = ""): string[] => text.match(/<[!-;=?-~]{1,250}>/g) ?? [];
  const [parent] = ids(envelope.messageId);
  const earlier = ids(/^references:.*(\r?\n[ \t].*)*/im.exec(headers?.toString() ?? "")?.[0]);
  const chain = [...(earlier.length > 0 ? earlier : ids(envelope.inReplyTo)), ...(parent ? [parent] : [])];
  // Mail programs thread by the first and the latest.
  return { inReplyTo: parent, references: chain.toSpliced(1, Math.max(0, chain.length - MOST_REFERENCES)) };
}

/** Reads the attachments, and fails with `conflict` if one has changed since it was shown. */
export async function composeEmail({ files, answers, ...fields }: OutgoingEmail): Promise<ComposedEmail> {
  const attachments = await Promise.all(
    files.map(async (file) => ({
      filename: basename(file.shown),
      content: await buffer(await file.open()),
      contentDisposition: "attachment",
    })),
  );
  const messageId = `<${randomUUID()}@${fields.from.address.split("@")[1]}>`;
  const mail = { ...fields, ...(answers && threadOf(answers)), attachments, messageId, date: new Date() };
  return {
    messageId,
    build(copy) {
      const root = new MailComposer({
        ...mail,
        newline: "windows",
        disableFileAccess: true,
        disableUrlAccess: true,
      }).compile();
      root.keepBcc = copy === "own";
      return root.build();
    },
  };
}
