// What `from` means, in a list of messages and in a task that waits for mail.
import { fold } from "@lyra/platform";

const textOf = (wanted: string): string => (/<([^<>]+)>\s*$/.exec(wanted)?.[1] ?? wanted).trim();
const domainOf = (text: string): string | undefined => /^@?([^\s@.]+(?:\.[^\s@.]+)+)$/.exec(text)?.[1];

/** `wanted` is a whole address, a domain with those below it, or else a part of the sender's name or address. */
export function isFrom(wanted: string, { address = "", name = "" }: { address?: string; name?: string }): boolean {
  const text = fold(textOf(wanted));
  // Not `fold`, which makes a full-width letter or the Kelvin sign plain, and so another's address this one.
  const sender = address.replace(/\p{Lu}/gu, (big) => (big.normalize("NFKC") === big ? big.toLowerCase() : big));
  if (/^[^\s@]+@\S+\.\S+$/.test(text)) return sender === text;
  const domain = domainOf(text);
  if (domain) return sender.endsWith(`@${domain}`) || sender.endsWith(`.${domain}`);
  return `${fold(name)} ${sender}`.includes(text);
}

/** Text that the From header of every such message holds, for a server to search for. */
export const senderSearchText = (wanted: string): string => domainOf(textOf(wanted)) ?? textOf(wanted);
