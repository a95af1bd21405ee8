export type FileKind = "pdf" | "zipped document" | "old office" | "picture" | "zip" | "archive";

/** How many of a file's first bytes `fileKind` looks at. */
export const KIND_BYTES = 4096;

const DOCUMENT_PART = String.raw`\[Content_Types\]\.xml|(_rels|docProps|word|xl|ppt|customXml)[/\\]|mimetype|META-INF/(container|manifest)\.xml`;

// Each is matched against bytes read as Latin-1. None fits the start of a text that anyone would write.
const SIGNS: [FileKind, string][] = [
  ["zipped document", String.raw`^PK\x03\x04.{26}(${DOCUMENT_PART})`],
  ["zip", String.raw`^PK(\x03\x04|\x05\x06)`],
  ["old office", String.raw`^\xd0\xcf\x11\xe0`],
  ["picture", String.raw`^(\x89PNG|\xff\xd8\xff|GIF8[79]a.{0,800}\0|RIFF.{4}WEBP|\0.{3}ftyp(hei|hev|mif1|msf1|avif))`],
  ["archive", String.raw`^(\x1f\x8b|.{257}ustar[ \0]{1,2}\0?[0\0])`],
  // Some servers put a few lines before a PDF.
  ["pdf", String.raw`^(\xef\xbb\xbf)?\s*%PDF-|^.{1,1000}%PDF-\d\.\d[ \r\n]+(%[\x80-\xff]|\d+ \d+ obj)`],
];

const PATTERNS = SIGNS.map(([kind, sign]) => ({ kind, pattern: new RegExp(sign, "s") }));

const startOf = (bytes: Uint8Array): string => Buffer.from(bytes.subarray(0, KIND_BYTES)).toString("latin1");

/** What a file is by its first bytes, if it is something that a tool other than `read_file` opens. */
export function fileKind(bytes: Uint8Array): FileKind | undefined {
  const start = startOf(bytes);
  return PATTERNS.find(({ pattern }) => pattern.test(start))?.kind;
}

/** Any zip may be one, since a script can pack its parts in any order. */
export const mayBeDocument = (kind?: FileKind): boolean =>
  kind !== undefined && kind !== "picture" && kind !== "archive";

/** Whether a text is a saved message: it starts with nothing but headers, and among them are those that only mail has. */
export function isMail(bytes: Uint8Array): boolean {
  // Git starts a patch as a mailbox starts a message, but with a commit's id.
  const start = startOf(bytes).replace(/^(\xef\xbb\xbf)?(From (?![\da-f]{40} ).*\r?\n)?/, "");
  const [head = ""] = start.split(/\r?\n\r?\n/);
  const has = (names: string): boolean => new RegExp(`^(${names}):`, "im").test(head);
  if (!/^[\w-]+:/.test(head)) return false;
  return (
    has("received|delivered-to|return-path|mime-version|message-id") ||
    (/^from:.*@/im.test(head) && has("subject") && has("to|date"))
  );
}
