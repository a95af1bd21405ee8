// Word 97 to 2003. Its text is translated into the elements of a docx, so that one reader serves both.
import { spacer } from "@lyra/platform/markdown";
import CFB from "cfb";
import {
  countedTexts,
  type DocFile,
  docFile,
  element,
  numberOf,
  type Properties,
  type Structure,
  spanReader,
  stretches,
  valued,
} from "./doc-file.ts";
import { floatingPictures, formData, pictureFile } from "./doc-objects.ts";
import { docStyles, paragraphProperties } from "./doc-styles.ts";
import { type DocParagraph, withTables } from "./doc-tables.ts";
import { type NoteKind, noteCounter, noteText } from "./notes.ts";
import type { Parts, Reading } from "./part.ts";
import { locked, unsupported } from "./refusals.ts";
import type { Element } from "./tree.ts";
import { wordStyles } from "./word-styles.ts";
import { asideText, blocks, type Story } from "./word-text.ts";

const RUN = { symbol: 0x6a09, record: 0x6a03, isFormData: 0x0806, isObject: 0x080a };
const CHANGES = [
  { name: "del", code: 0x0800, author: 0x4863 },
  { name: "ins", code: 0x0801, author: 0x4804 },
];
// The stories follow each other in this order, and the header gives their lengths.
const STORIES = ["body", "footnote", "margins", "unused", "comment", "endnote", "boxes", "marginBoxes"] as const;
const NOTES: { kind: NoteKind; marks: Structure; size: number; texts: Structure }[] = [
  { kind: "footnote", marks: "PlcffndRef", size: 2, texts: "PlcffndTxt" },
  { kind: "endnote", marks: "PlcfendRef", size: 2, texts: "PlcfendTxt" },
  { kind: "comment", marks: "PlcfandRef", size: 30, texts: "PlcfandTxt" },
];
// Each section has these six, after the six separators of notes.
const MARGINS = ["Header", "Header", "Footer", "Footer", "Header", "Footer"];
const SIGNS: Record<string, Element> = {
  "\t": element("tab"),
  "\v": element("br"),
  "\x0e": element("br"),
  "\x1e": element("noBreakHyphen"),
  "\x14": element("fldChar", { fldCharType: "separate" }),
  "\x15": element("fldChar", { fldCharType: "end" }),
};
// A control character, or the text up to the next.
const PIECES = /[^ -\uffff]|[ -\uffff]+/g;

function startOf({ main }: DocFile, story: (typeof STORIES)[number]): number {
  return STORIES.slice(0, STORIES.indexOf(story)).reduce((sum, _, at) => sum + main.readUInt32LE(0x4c + at * 4), 0);
}

async function* readStories(file: DocFile, reading: Reading): Parts {
  const spans = spanReader(file);
  const { fonts, styleSheet, numbering, runProperties } = docStyles(file);
  const authors = countedTexts(file.structure("SttbfRMark").subarray(6));
  const pictures: Buffer[] = [];
  const picture = (record: Buffer): Element => element("blip", { embed: `${pictures.push(record) - 1}` });

  // What stands at a position, in place of the control character there: a note's mark, or a floating shape.
  const anchors = new Map<number, () => Element>();
  for (const { kind, marks, size } of NOTES)
    for (const [id, { start }] of stretches(file.structure(marks), size).entries())
      anchors.set(start, () => element(`${kind}Reference`, { id: `${id}` }));
  const floating = floatingPictures(file);
  const boxes = new Map<number, [number, number]>();
  for (const [name, story] of [
    ["PlcftxbxTxt", "boxes"],
    ["PlcfHdrtxbxTxt", "marginBoxes"],
  ] as const)
    for (const { start, end, record } of stretches(file.structure(name), 22).slice(0, -1))
      boxes.set(record.readUInt32LE(14), [startOf(file, story) + start, startOf(file, story) + end]);
  function shape(id: number): Element {
    const box = boxes.get(id);
    const record = floating.get(id);
    boxes.delete(id);
    return element("drawing", {}, [record && picture(record), box && element("txbxContent", {}, elementsOf(...box))]);
  }
  for (const [name, story] of [
    ["PlcSpaMom", "body"],
    ["PlcSpaHdr", "margins"],
  ] as const)
    for (const { start, record } of stretches(file.structure(name), 26))
      anchors.set(startOf(file, story) + start, () => shape(record.readUInt32LE(0)));

  function changed(run: Properties, content: Element[]): Element | undefined {
    const change = CHANGES.find(({ code }) => (numberOf(run, code) ?? 0) & 1);
    return change && element(change.name, { author: authors[numberOf(run, change.author) ?? 0] ?? "" }, content);
  }

  function elementsOf(from: number, to: number): Element[] {
    const paragraphs: DocParagraph[] = [];
    let runs: Element[] = [];
    let previous = "";
    let form = element("ffData");
    function contentOf(text: string, run: Properties): Element | undefined {
      const symbol = run.get(RUN.symbol);
      if (symbol && /^\(+$/.test(text)) {
        const sign = element("sym", {
          font: fonts[symbol.readUInt16LE(0)] ?? "",
          char: symbol.readUInt16LE(2).toString(16),
        });
        return element("signs", {}, Array(text.length).fill(sign));
      }
      if (text >= " ") return element("t", {}, [text]);
      if (text === "\x13") {
        form = element("ffData");
        return element("fldChar", { fldCharType: "begin" }, [form]);
      }
      const at = numberOf(run, RUN.record);
      if (text !== "\x01" || at === undefined) return SIGNS[text];
      if (numberOf(run, RUN.isObject) || at < 0 || at + 4 > file.data.length) return element("object");
      const record = file.data.subarray(at, at + file.data.readUInt32LE(at));
      if (!numberOf(run, RUN.isFormData)) return picture(record);
      form.children.push(formData(record) ?? "");
      return undefined;
    }
    for (const { position, text, run, paragraph } of spans(from, to)) {
      const look = runProperties(run, paragraph.style);
      for (const { 0: piece, index } of text.matchAll(PIECES)) {
        if (piece === "\r" || piece === "\x07" || piece === "\f") {
          const end = element("rPr", {}, [...look.children, changed(run, [])]);
          const properties = element("pPr", {}, [
            valued("pStyle", paragraph.style),
            ...paragraphProperties(paragraph.properties),
            end,
          ]);
          // A page break within a paragraph starts no item of a list.
          const own = piece === "\f" && index + 1 < text.length ? [] : [properties];
          paragraphs.push({
            element: element("p", {}, [...own, ...runs]),
            properties: paragraph.properties,
            endsCell: piece === "\x07",
          });
          runs = [];
        } else {
          // A shape within the line is followed by an empty picture, which keeps its room.
          const isFiller = piece === "\x01" && previous === "\b";
          const made = element("r", {}, [look, anchors.get(position + index)?.(), !isFiller && contentOf(piece, run)]);
          previous = piece;
          runs.push(changed(run, [made]) ?? made);
        }
      }
    }
    return [...withTables(paragraphs), element("p", {}, runs)];
  }

  const story: Story = {
    styles: wordStyles(styleSheet, numbering),
    fields: [],
    note: noteCounter(),
    picture: (id) => reading.picture({ load: () => pictureFile(pictures[Number(id)] as Buffer) }),
  };
  const spaced = spacer();
  const textsOf = (name: Structure, start: number): string[] =>
    stretches(file.structure(name), 0).map((each) =>
      asideText(elementsOf(start + each.start, start + each.end), story),
    );

  for (const each of elementsOf(0, startOf(file, "footnote")))
    yield { text: blocks([each], story).map(spaced).join("") };
  const commenters = countedTexts(file.structure("GrpXstAtnOwners"));
  for (const { kind, marks, size, texts } of NOTES) {
    const all = textsOf(texts, startOf(file, kind));
    for (const [id, { record }] of stretches(file.structure(marks), size).entries()) {
      const author = kind === "comment" ? commenters[record.readUInt16LE(20)] : undefined;
      if (all[id]) yield { text: spaced(noteText(story.note(kind, `${id}`), all[id], author)) };
    }
  }
  const margins = textsOf("PlcfHdd", startOf(file, "margins")).slice(MARGINS.length, -1);
  const labelled = margins.map((text, at) => text && `${MARGINS[at % MARGINS.length]}: ${text}`);
  // A box within a group of shapes has no anchor of its own.
  const grouped = [...boxes.values()].map((box) => asideText(elementsOf(...box), story));
  yield { text: [...grouped.map((text) => text && `Text box: ${text}`), ...new Set(labelled)].map(spaced).join("") };
}

const damaged = (): Error => unsupported("a Word file that is damaged, or older than Word 97", "docx");

function streamsOf(bytes: Buffer): (name: string) => Buffer {
  try {
    const container = CFB.parse(bytes);
    return (name) => Buffer.from(CFB.find(container, `/${name}`)?.content ?? []);
  } catch {
    throw damaged();
  }
}

export async function* readDoc(bytes: Buffer, reading: Reading): Parts {
  const stream = streamsOf(bytes);
  const main = stream("WordDocument");
  if (main.length < 0x300 || main.readUInt16LE(0) !== 0xa5ec) throw damaged();
  const flags = main.readUInt16LE(10);
  if (flags & 0x100) throw locked();
  try {
    yield* readStories(docFile(main, stream(flags & 0x200 ? "1Table" : "0Table"), stream("Data")), reading);
  } catch (error) {
    // A structure points past the end of its stream.
    throw error instanceof RangeError ? damaged() : error;
  }
}
