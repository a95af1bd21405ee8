import { messageOf } from "@lyra/platform";
import type { AccountAddress, Accounts } from "@lyra/runtime";
import { note } from "../output.ts";
import type { Prompts } from "../terminal/prompts.ts";

const KINDS = [
  { label: "SSH (commands and files)", value: { scheme: "ssh", ask: "Server, as host or host:port" } },
  { label: "Email", value: { scheme: "imaps", ask: "IMAP server, as host or host:port" } },
  { label: "WebDAV", value: { scheme: "davs", ask: "WebDAV address, as https://host/path" } },
  { label: "SFTP (files only)", value: { scheme: "sftp", ask: "Server, as host or host:port" } },
  { label: "FTPS", value: { scheme: "ftps", ask: "Server, as host or host:port" } },
  { label: "FTP (not encrypted)", value: { scheme: "ftp", ask: "Server, as host or host:port" } },
];

const withScheme = (scheme: string, typed: string): string => (typed.includes("://") ? typed : `${scheme}://${typed}`);

/** Asks until `read` accepts the answer, and says each time what was wrong. */
export async function askUntilValid<Value>(
  ask: () => Promise<string>,
  read: (answer: string) => Value,
): Promise<Value> {
  for (;;) {
    const answer = await ask();
    try {
      return read(answer);
    } catch (error) {
      note(messageOf(error));
    }
  }
}

/** Asks what kind of account it is, and where. */
export async function askAddress(accounts: Accounts, prompts: Prompts): Promise<AccountAddress> {
  const { scheme, ask } = await prompts.choice("What kind of account?", KINDS);
  const askUrl = (question: string, read: (typed: string) => AccountAddress): Promise<AccountAddress> =>
    askUntilValid(
      () => prompts.text(question),
      (typed) => accounts.resolve(read(typed)),
    );

  if (scheme === "imaps") {
    const user = await prompts.text("Email address");
    if (accounts.knowsProvider(user)) return { url: user };
    const { url } = await askUrl(ask, (typed) => ({ url: mailUrl("imap", typed), user }));
    const question = "SMTP server, as host or host:port (empty to only read mail)";
    return askUrl(question, (typed) => ({ url, smtp: typed ? mailUrl("smtp", typed) : undefined }));
  }
  const address = await askUrl(ask, (typed) => ({ url: withScheme(scheme, typed) }));
  if (new URL(address.url).username) return address;
  return { ...address, user: await prompts.text(`User name${/^s/.test(scheme) ? "" : " (empty for none)"}`) };
}

/** These ports start in plain text and switch to TLS; the others start with it. */
function mailUrl(protocol: "imap" | "smtp", typed: string): string {
  return withScheme(/:(25|143|587)$/.test(typed) ? protocol : `${protocol}s`, typed);
}
