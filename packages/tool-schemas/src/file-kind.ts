export type FileKind = "pdf" | "zipped document" | "old office" | "picture" | "zip" | "archive";

/** How many of a file's first bytes `fileKind` looks at. */
export const KIND_BYTES = 1024;

const DOCUMENT_PART = String.raw`\[Content_Types\]\.xml|(_rels|docProps|word|xl|ppt|customXml)[/\\]|mimetype|META-INF/(container|manifest)\.xml`;

// Each is matched against bytes read as Latin-1. None fits the start of a text that anyone would write.
const SIGNS: [FileKind, string][] = [
  ["zipped document", String.raw`^PK\x03\x04.{26}(${DOCUMENT_PART})`],
  ["zip", String.raw`^PK(\x03\x04|\x05\x06)`],
  ["old office", String.raw`^\xd0\xcf\x11\xe0`],
  ["picture", String.raw`^(\x89PNG|\xff\xd8\xff|GIF8[79]a.{0,800}\0|RIFF.{4}WEBP|\0.{3}ftyp(hei|hev|mif1|msf1|avif))`],
  ["archive", String.raw`^(\x1f\x8b|.{257}ustar[ \0]{1,2}\0?[0\0])`],
  // Some servers put a few lines before a PDF.
  ["pdf", String.raw`^(\xef\xbb\xbf)?\s*%PDF-|%PDF-\d\.\d\s+(%[\x80-\xff]|\d+ \d+ obj)`],
];

/** What a file is by its first bytes, if it is something that a tool other than `read_file` opens. */
export function fileKind(bytes: Uint8Array): FileKind | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, KIND_BYTES));
  return SIGNS.find(([, sign]) => new RegExp(sign, "s").test(start))?.[0];
}
