// The styles, lists and properties of a doc, as the elements that a docx would hold.
import { runColours, shading } from "./doc-colours.ts";
import { countedText, type DocFile, element, numberOf, type Properties, propertiesOf, valued } from "./doc-file.ts";
import type { Element } from "./tree.ts";

const RUN = { style: 0x4a30, font: 0x4a4f, shift: 0x2a48, position: 0x4845 };
const SWITCHES = Object.entries({ strike: 0x0837, dstrike: 0x2a53, vanish: 0x083c });
const PARAGRAPH = { level: 0x260a, list: 0x460b, outline: 0x2640 };
const LIKE_STYLE = 0x80;
const UNLIKE_STYLE = 0x81;
const TITLE_STYLE = 62;
const LONGEST_STYLE_CHAIN = 20;
const NUMBER_FORMATS: Record<number, string> = {
  1: "upperRoman",
  2: "lowerRoman",
  3: "upperLetter",
  4: "lowerLetter",
  5: "ordinal",
  6: "cardinalText",
  7: "ordinalText",
  11: "japaneseCounting",
  18: "decimalEnclosedCircle",
  22: "decimalZero",
  23: "bullet",
  28: "decimalEnclosedCircle",
  30: "ideographTraditional",
  31: "ideographZodiac",
  33: "taiwaneseCounting",
  35: "taiwaneseCounting",
  37: "chineseCounting",
  38: "chineseLegalSimplified",
  39: "chineseCounting",
  58: "russianLower",
  59: "russianUpper",
  255: "none",
};

interface Style {
  name: string;
  base: number;
  paragraph: Properties;
  run: Properties;
}

export interface DocStyles {
  fonts: string[];
  styleSheet: Element;
  numbering: Element;
  runProperties(run: Properties, paragraphStyle?: number): Element;
}

export function paragraphProperties(properties: Properties): (Element | undefined)[] {
  const list = [
    valued("ilvl", numberOf(properties, PARAGRAPH.level)),
    valued("numId", numberOf(properties, PARAGRAPH.list)),
  ];
  return [
    element("numPr", {}, list),
    valued("outlineLvl", numberOf(properties, PARAGRAPH.outline)),
    shading(properties, "paragraph"),
  ];
}

function fontsOf(bytes: Buffer): string[] {
  const fonts: string[] = [];
  for (let at = 4; at < bytes.length; at += 1 + bytes.readUInt8(at))
    fonts.push(bytes.toString("utf16le", at + 40, at + 1 + bytes.readUInt8(at)).split("\0")[0] ?? "");
  return fonts;
}

function stylesOf(sheet: Buffer): (Style | undefined)[] {
  const styles: (Style | undefined)[] = [];
  if (sheet.length === 0) return styles;
  for (let at = 2 + sheet.readUInt16LE(0); at + 2 <= sheet.length; at += 2 + sheet.readUInt16LE(at)) {
    const bytes = sheet.subarray(at + 2, at + 2 + sheet.readUInt16LE(at));
    if (bytes.length === 0) {
      styles.push(undefined);
      continue;
    }
    const builtIn = bytes.readUInt16LE(0) & 0xfff;
    const kind = bytes.readUInt16LE(2) & 0xf;
    const { text, end } = countedText(bytes, sheet.readUInt16LE(4));
    const groups: Buffer[] = [];
    for (let next = end + 2; next + 2 <= bytes.length; next += 2 + ((bytes.readUInt16LE(next) + 1) & ~1))
      groups.push(bytes.subarray(next + 2, next + 2 + bytes.readUInt16LE(next)));
    const [paragraph, run] =
      kind === 1 ? [groups[0]?.subarray(2), groups[1]] : kind === 2 ? [undefined, groups[0]] : [];
    styles.push({
      // A built-in style's name is translated.
      name: builtIn === TITLE_STYLE ? "title" : builtIn >= 1 && builtIn <= 9 ? `heading ${builtIn}` : text,
      base: bytes.readUInt16LE(2) >> 4,
      paragraph: paragraph ? propertiesOf(paragraph) : new Map(),
      run: run ? propertiesOf(run) : new Map(),
    });
  }
  return styles;
}

function numberingOf(file: DocFile, runProperties: DocStyles["runProperties"]): Element {
  let bytes = file.structure("PlfLst", true);
  let at = 0;
  function level(depth: number, style?: number): Element {
    const runStart = at + 28 + bytes.readUInt8(at + 25);
    const runEnd = runStart + bytes.readUInt8(at + 24);
    const { text, end } = countedText(bytes, runEnd);
    const flags = bytes.readUInt8(at + 5);
    const parts = [
      valued("start", bytes.readInt32LE(at)),
      valued("numFmt", NUMBER_FORMATS[bytes.readUInt8(at + 4)]),
      valued("lvlText", [...text].map((sign) => (sign < "\t" ? `%${sign.charCodeAt(0) + 1}` : sign)).join("")),
      valued("lvlRestart", flags & 8 ? bytes.readUInt8(at + 26) : undefined),
      valued("pStyle", style),
      (flags & 4) > 0 && element("isLgl"),
      runProperties(propertiesOf(bytes.subarray(runStart, runEnd))),
    ];
    at = end;
    return element("lvl", { ilvl: `${depth}` }, parts);
  }

  const count = bytes.length > 0 ? bytes.readUInt16LE(0) : 0;
  at = 2 + count * 28;
  const definitions = Array.from({ length: count }, (_, index) => {
    const head = bytes.subarray(2 + index * 28);
    const levels = Array.from({ length: head.readUInt8(26) & 1 ? 1 : 9 }, (_, depth) =>
      level(depth, head.readUInt16LE(8 + depth * 2)),
    );
    return element("abstractNum", { abstractNumId: `${head.readInt32LE(0)}` }, levels);
  });

  bytes = file.structure("PlfLfo");
  const useCount = bytes.length > 0 ? Math.min(bytes.readUInt32LE(0), bytes.length >> 4) : 0;
  at = 4 + useCount * 16;
  const uses = Array.from({ length: useCount }, (_, index) => {
    at += 4;
    const overrides = Array.from({ length: bytes.readUInt8(16 + index * 16) }, () => {
      const start = bytes.readInt32LE(at);
      const flags = bytes.readUInt8(at + 4);
      at += 8;
      const restart = flags & 0x10 ? (flags & 0x20 ? bytes.readInt32LE(at) : start) : undefined;
      return element("lvlOverride", { ilvl: `${flags & 0xf}` }, [
        valued("startOverride", restart),
        (flags & 0x20) > 0 && level(flags & 0xf),
      ]);
    });
    return element("num", { numId: `${index + 1}` }, [
      valued("abstractNumId", bytes.readInt32LE(4 + index * 16)),
      ...overrides,
    ]);
  });
  return element("numbering", {}, [...definitions, ...uses]);
}

export function docStyles(file: DocFile): DocStyles {
  const fonts = fontsOf(file.structure("SttbfFfn"));
  const styles = stylesOf(file.structure("Stshf"));

  /** A switch may be stated as the same as that of the style beneath, or as its opposite. */
  function isOn(code: number, run: Properties | undefined, beneath: number | undefined, depth = 0): boolean {
    const value = run?.get(code)?.[0] ?? LIKE_STYLE;
    if (value < LIKE_STYLE) return value > 0;
    const style = depth < LONGEST_STYLE_CHAIN ? styles[beneath ?? -1] : undefined;
    return (!!style && isOn(code, style.run, style.base, depth + 1)) !== (value === UNLIKE_STYLE);
  }

  function runProperties(run: Properties, beneath?: number): Element {
    const font = fonts[numberOf(run, RUN.font) ?? -1];
    return element("rPr", {}, [
      valued("rStyle", numberOf(run, RUN.style)),
      font !== undefined && element("rFonts", { ascii: font }),
      ...SWITCHES.map(
        ([name, code]) =>
          run.has(code) && run.get(code)?.[0] !== LIKE_STYLE && valued(name, Number(isOn(code, run, beneath))),
      ),
      ...runColours(run),
      valued("position", numberOf(run, RUN.position)),
      valued("vertAlign", ["baseline", "superscript", "subscript"][numberOf(run, RUN.shift) ?? -1]),
    ]);
  }

  const styleSheet = element(
    "styles",
    {},
    styles.map(
      (style, id) =>
        style &&
        element("style", { styleId: `${id}` }, [
          valued("name", style.name),
          valued("basedOn", style.base),
          element("pPr", {}, paragraphProperties(style.paragraph)),
          runProperties(style.run, style.base),
        ]),
    ),
  );
  return { fonts, styleSheet, numbering: numberingOf(file, runProperties), runProperties };
}
