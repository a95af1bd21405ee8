// What a document loses when a whole new file takes its place. Whoever wrote that saw little more than the old text.
import { clip } from "@lyra/platform";
import { fileKind, KIND_BYTES } from "@lyra/platform/file-kind";
import { openZip } from "@lyra/platform/zip";
import { joined, say, type Words } from "@lyra/tool-schemas";
import { type Item, readItem } from "../disk/item.ts";
import { firstFew } from "../text/totals.ts";

const LARGEST_FILE = 100 << 20;
// A card must not wait for a huge sheet, so only the start of each part is looked at.
const MOST_A_PART = 4 << 20;
const MOST_A_FILE = 16 << 20;

interface Feature {
  /** The parts that are one, or that hold what `pattern` finds. */
  parts: RegExp;
  /** Each match is one, and is told from others by its first group. */
  pattern?: RegExp;
  /** The parts are told from each other by their sizes. */
  bySize?: boolean;
  /** One in the new file makes up for any number of the same in the old. */
  isAnyEnough?: boolean;
  words(lost: string[]): Words;
}

const BODY = /^word\/document\d*\.xml$/;
const SHEET = /^xl\/worksheets\/[^/]+\.xml$/;
const named = (names: string[]): ReturnType<typeof firstFew> => firstFew(names.map((name) => clip(name, 40)));

// biome-ignore format: a table
const FEATURES: Feature[] = [
  { parts: /^xl\/workbook\.xml$/, pattern: /<(?:\w+:)?sheet\s[^<>]*?\bname="([^"<]*)"/g, words: (lost) => say`the sheet(s) ${named(lost)}` },
  { parts: /^ppt\/slides\/[^/]+\.xml$/, words: ({ length }) => say`${length} slide(s)` },
  { parts: /\/charts\/chart[^/]*\.xml$/, words: ({ length }) => say`${length} chart(s)` },
  { parts: /(^|\/)media\/[^/]+$/, bySize: true, words: ({ length }) => say`${length} picture(s)` },
  { parts: /\/pivottables\/[^/]+\.xml$/, words: () => say`pivot tables` },
  { parts: /\/(diagrams\/data|embeddings\/)[^/]*$/, words: () => say`diagrams or embedded files` },
  { parts: /vbaproject\.bin$/, words: () => say`macros` },
  { parts: /^_xmlsignatures\/sig/, words: () => say`a digital signature` },
  { parts: /^word\/(header|footer)\d*\.xml$|^xl\/worksheets\/[^/]+\.xml$/, pattern: /<(?:w:t|w:drawing|w:pict|oddHeader|oddFooter)[\s>]/g, isAnyEnough: true, words: () => say`headers or footers` },
  { parts: /^word\/(foot|end)notes\.xml$/, pattern: /<w:t[\s>]/g, isAnyEnough: true, words: () => say`footnotes` },
  { parts: /comments?[^/]*\.xml$/, pattern: /<(?:\w+:)?(?:comment|cm)\s/g, words: ({ length }) => say`${length} comment(s)` },
  { parts: BODY, pattern: /<w:(?:ins|del|moveTo)\s/g, isAnyEnough: true, words: () => say`tracked changes` },
  { parts: BODY, pattern: /<w:(?:sdt|fldSimple|fldChar)[\s>]/g, isAnyEnough: true, words: () => say`fields or form controls` },
  { parts: BODY, pattern: /<w:txbxContent[\s>]/g, isAnyEnough: true, words: () => say`text boxes` },
  { parts: BODY, pattern: /<m:oMath[\s>]/g, isAnyEnough: true, words: () => say`equations` },
  { parts: SHEET, pattern: /<(?:\w+:)?f[\s>]/g, isAnyEnough: true, words: () => say`formulas` },
  { parts: SHEET, pattern: /<(?:\w+:)?(?:conditionalFormatting|dataValidation)\s/g, isAnyEnough: true, words: () => say`conditional formats or validation rules` },
  {
    parts: /^(word|xl)\/styles\.xml$|^word\/document\d*\.xml$|^ppt\/slidemasters\/[^/]+\.xml$/,
    pattern: /(<(?:\w+:)?(?:rFonts|sz|color|fgColor|highlight|name|numFmt|pgSz|pgMar|latin)\s[^<>]*>)/g,
    isAnyEnough: true,
    words: () => say`styles and formatting`,
  },
];

type Contents = Map<Feature, string[]>;

/** Gives nothing for what is no Word, Excel or PowerPoint file. */
async function contentsOf(item: Item): Promise<Contents | undefined> {
  if (item.fill || item.size > LARGEST_FILE) return undefined;
  const contents: Contents = new Map(FEATURES.map((feature) => [feature, []]));
  let room = MOST_A_FILE;
  let isOffice = false;
  const zip = await openZip(item.bytes ?? item.file ?? "");
  try {
    for await (const entry of zip.entries()) {
      const name = entry.name.replaceAll("\\", "/").toLowerCase();
      isOffice ||= /^(word|xl|ppt)\//.test(name);
      const features = FEATURES.filter(({ parts }) => parts.test(name));
      const chunks: Buffer[] = [];
      // The list of sheets may come after the sheets themselves.
      let left = features.some(({ pattern }) => pattern)
        ? Math.min(MOST_A_PART, name === "xl/workbook.xml" ? room + MOST_A_PART : room)
        : 0;
      for await (const chunk of left > 0 ? entry.read() : []) {
        chunks.push(chunk);
        room -= chunk.length;
        left -= chunk.length;
        if (left <= 0) break;
      }
      const xml = Buffer.concat(chunks).toString();
      for (const feature of features) {
        const found = contents.get(feature) ?? [];
        if (!feature.pattern) found.push(feature.bySize ? `${entry.size}` : "");
        else for (const [, key = ""] of xml.matchAll(feature.pattern)) found.push(key);
      }
    }
  } finally {
    await zip.close();
  }
  return isOffice ? contents : undefined;
}

const unescaped = (name: string): string =>
  name.replace(
    /&(quot|apos|lt|gt|amp);/g,
    (_, entity: "amp") => ({ quot: '"', apos: "'", lt: "<", gt: ">", amp: "&" })[entity],
  );

/** Banks save CSV and HTML as .xls, and a diff says all that those lose. */
export const isPlainText = (item: Item): boolean => !item.fill && !fileKind(readItem(item, KIND_BYTES));

/** What `old` has and `next` lacks, in words, if that is more than text. */
export async function lossesOf(old: Item, next: Item): Promise<Words | undefined> {
  const before = await contentsOf(old).catch(() => undefined);
  // It is locked, damaged or of a format that is not looked into, such as doc or odt.
  if (!before) return say`its formatting and all else that is not text`;
  const after = await contentsOf(next).catch(() => undefined);
  const losses = FEATURES.flatMap((feature) => {
    const kept = Map.groupBy(after?.get(feature) ?? [], (key) => key.toLowerCase());
    const isKept = (key: string): boolean => (feature.isAnyEnough ? kept.has(key) : kept.get(key)?.pop() !== undefined);
    const lost = (before.get(feature) ?? []).filter((key) => !isKept(key.toLowerCase()));
    return lost.length > 0 ? feature.words(lost.map(unescaped)) : [];
  });
  return losses.length > 0 ? joined(losses, "; ") : undefined;
}
