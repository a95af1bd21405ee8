// Mail may hold 8-bit text that names no charset. Unless that is UTF-8, it is in the one that its message declares.
import type { FetchMessageObject, MessageAddressObject, MessageStructureObject } from "imapflow";
import { fetchUids } from "./fetch.ts";
import type { Imap } from "./imap.ts";
import { leavesOf } from "./parts.ts";

const LOST = "\ufffd";
const FIELDS = ["subject", "from", "to", "cc", "bcc", "reply-to"];

export function decoderFor(label?: string): InstanceType<typeof TextDecoder> | undefined {
  try {
    return !label || /^(us-?)?ascii$|^utf-?8$/i.test(label) ? undefined : new TextDecoder(label);
  } catch {
    return undefined;
  }
}

/** The first charset beyond ASCII and UTF-8 that a part declares, or else an encoded word in the headers. */
function declared(root: MessageStructureObject | undefined, headers = ""): ReturnType<typeof decoderFor> {
  const ofParts = root ? leavesOf(root).map(({ parameters }) => parameters?.charset) : [];
  const ofWords = headers.matchAll(/=\?([\w-]+)\?[bq]\?/gi).map(([, label]) => label);
  return [...ofParts, ...ofWords].map(decoderFor).find(Boolean);
}

/** Whether the bytes are UTF-8, but for a last character that a size limit may have cut. */
const readsAsUtf8 = (bytes: Buffer): boolean => !bytes.toString().slice(0, -1).includes(LOST);

/** The charset of a part that names none. `message` must have been fetched with `HEADERS`. */
export function undeclaredCharset(bytes: Buffer, { bodyStructure, headers }: FetchMessageObject): string | undefined {
  return readsAsUtf8(bytes) ? undefined : declared(bodyStructure, headers?.toString("latin1"))?.encoding;
}

export const HEADERS = [...FIELDS, "references"];

/** The library reads an envelope as UTF-8. Where that lost characters, this reads the headers' own bytes again. */
export async function decodeEnvelopes(imap: Imap, messages: FetchMessageObject[]): Promise<void> {
  const damaged = messages.filter(({ envelope }) => JSON.stringify(envelope ?? {}).includes(LOST));
  if (damaged.length === 0) return;
  const { default: PostalMime } = await import("postal-mime");
  const uids = damaged.map(({ uid }) => uid);
  const raw = new Map((await fetchUids(imap, uids, { headers: FIELDS })).map(({ uid, headers }) => [uid, headers]));
  for (const { uid, bodyStructure, envelope = {} } of damaged) {
    const bytes = raw.get(uid) ?? Buffer.alloc(0);
    const decoder = declared(bodyStructure, bytes.toString("latin1"));
    if (!decoder) continue;
    const { subject, from, to = [], cc = [], bcc = [], replyTo = [] } = await PostalMime.parse(decoder.decode(bytes));
    if (envelope.subject?.includes(LOST)) envelope.subject = subject;
    const named = [...(from ? [from] : []), ...to, ...cc, ...bcc, ...replyTo].flatMap((one) => one.group ?? one);
    const people: MessageAddressObject[] = [
      envelope.from,
      envelope.to,
      envelope.cc,
      envelope.bcc,
      envelope.replyTo,
    ].flatMap((list) => list ?? []);
    for (const person of people.filter(({ name }) => name?.includes(LOST)))
      person.name = named.find(({ address }) => address === person.address)?.name ?? person.name;
  }
}
