import { domainToASCII } from "node:url";
import { clip } from "@lyra/platform";
import { LyraError } from "@lyra/tool-schemas";
import addressparser, { type MailboxAddress } from "nodemailer/lib/addressparser";

const ADDRESS = /^([^\s\p{C}@<>()[\]\\,;:"]{1,64})@([\p{L}\p{M}\p{N}._-]{1,253})$/u;

/** Text for one header. A line break in it could start another. */
export function headerText(field: string, text: string): string {
  const line = text.trim();
  // The recipient would read something other than what was shown.
  if (/=\?[^?\s]*\?[bq]\?/i.test(line)) {
    throw new LyraError("bad_arguments", `${field} holds a MIME encoded word (=?…?=). Write the plain text instead.`);
  }
  if (!/[^\P{Cc}\t]|[\p{Zl}\p{Zp}]/u.test(line)) return line;
  throw new LyraError("bad_arguments", `${field} holds a line break or a control character. Write it on one line.`);
}

function parseOne(field: string, text: string): MailboxAddress {
  const parsed = addressparser(text, { flatten: true });
  const { name = "", address = "" } = parsed[0] ?? {};
  const [, local, domain = ""] = ADDRESS.exec(address) ?? [];
  // The parser mends what it can, and would read "a@x b@y" as one recipient with an odd name.
  const exact =
    parsed.length === 1 &&
    (text === address || text.endsWith(`<${address}>`)) &&
    !text
      .replace(/"(\\.|[^"\\])*"|<[^<]*>$/g, "")
      .replace(address, "")
      .includes("@");
  // In ASCII, so that the person sees a look-alike domain for what it is.
  const host = domainToASCII(domain);
  if (exact && host) return { name, address: `${local}@${host}` };
  throw new LyraError(
    "bad_arguments",
    `${field}: "${clip(text, 200)}" is not one email address. Write name@example.com or "Name" <name@example.com>, with commas between.`,
  );
}

/** Reads a list of addresses, with commas or semicolons of any script between them. */
export function parseAddresses(field: string, given: string | string[] = []): MailboxAddress[] {
  const lines = [given].flat().map((line) => headerText(field, line));
  const entries = lines
    .flatMap((line) => line.match(/(?:"(?:\\.|[^"\\])*"|[^,;，；、،])+/g) ?? [])
    .map((entry) => entry.trim());
  return entries.filter(Boolean).map((entry) => parseOne(field, entry));
}

export function showAddresses(list: MailboxAddress[]): string {
  return list.map(({ name, address }) => (name ? `${JSON.stringify(name)} <${address}>` : address)).join(", ");
}
