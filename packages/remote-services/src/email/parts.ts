import type { MessageStructureObject as Part } from "imapflow";

export interface Attachment {
  attachment_id: string;
  /** As the sender wrote it, so never a path to use. */
  name: string;
  type: string;
  /** About this many bytes: only the encoded size is known before the download. */
  size: number;
}

const nameOf = (part: Part): string | undefined => part.dispositionParameters?.filename ?? part.parameters?.name;
const childrenOf = (part: Part): Part[] | undefined =>
  part.type.startsWith("multipart/") ? (part.childNodes ?? []) : undefined;
const isBody = (part: Part): boolean =>
  /^text\/(plain|html)$/.test(part.type) && part.disposition !== "attachment" && !nameOf(part);

export const idOf = (part: Part): string => part.part ?? "1";

/** Every part that has content. An attached message counts as one. */
export function leavesOf(part: Part): Part[] {
  return childrenOf(part)?.flatMap(leavesOf) ?? [part];
}

/** The parts that make up the text, in order. Of alternatives, the one with the preferred type is taken. */
export function bodyOf(part: Part, preferred: string): Part[] {
  const bodies = childrenOf(part)?.map((child) => bodyOf(child, preferred));
  if (!bodies) return isBody(part) ? [part] : [];
  if (part.type !== "multipart/alternative") return bodies.flat();
  return (
    bodies.find((body) => body.some(({ type }) => type === preferred)) ??
    bodies.findLast((body) => body.length > 0) ??
    []
  );
}

const EXTENSIONS = new Map([
  ["message/rfc822", "eml"],
  ["text/plain", "txt"],
  ["text/calendar", "ics"],
]);

export function describePart(part: Part): Attachment {
  const { type, encoding, size = 0 } = part;
  return {
    attachment_id: idOf(part),
    name: nameOf(part) ?? `part-${idOf(part)}.${EXTENSIONS.get(type) ?? /\/([a-z\d]{1,5})$/.exec(type)?.[1] ?? "bin"}`,
    type,
    // Base64 carries 57 bytes in each line of 78.
    size: encoding === "base64" ? Math.ceil((size * 57) / 78) : size,
  };
}

export function attachmentsOf(root: Part): Attachment[] {
  return leavesOf(root)
    .filter((part) => !isBody(part))
    .map(describePart);
}
