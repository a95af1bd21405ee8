// Turns changes to a passage's text into changes to the runs and paragraphs of its XML.
import { Refusal } from "../parser/protocol.ts";
import { xml as escaped } from "../write/office-zip.ts";
import { type Paragraph, type Passage, type Piece, piecesIn, shiftOf } from "./passages.ts";
import { AUTHOR, checkPieces, endsSection, type Protection, splicesAround } from "./text-guards.ts";
import type { Match } from "./text-search.ts";
import { childOf, openingTag, removal, type Splice, source, spliced, type XmlNode } from "./xml-spans.ts";

/** Stands for a new paragraph in a text that is to be written. */
export const NEW_PARAGRAPH = "\u2029";

/** A change within one piece. With `isPlain` the new text is neither raised nor in a symbol font, as the piece is. */
interface Cut extends Splice {
  isPlain?: boolean;
  /** The piece that the new text looks like, if that is another. */
  like?: Piece;
}

/** Something to write in a run with these properties. Without them, it stands between runs. */
interface Item {
  xml: string;
  isText?: boolean;
  properties?: string;
  revision?: "ins" | "del";
}

const isBeside = (a: Piece, b: Piece): boolean => a.around === b.around && a.fields === b.fields;

/** Collects the changes to one part. */
export class TextWriter {
  readonly #xml: string;
  readonly #protection: Protection;
  readonly #notes: Set<string>;
  readonly #nextId: () => number;
  readonly #cuts = new Map<Piece, Cut[]>();
  /** The paragraphs whose ends go. */
  readonly #joins = new Map<Paragraph, { next: Paragraph; isEmptied: boolean }>();
  readonly #appended: Splice[] = [];
  /** By where they start. */
  readonly #others = new Map<number, Splice>();

  constructor(xml: string, protection: Protection, notes: Set<string>, nextId: () => number) {
    this.#xml = xml;
    this.#protection = protection;
    this.#notes = notes;
    this.#nextId = nextId;
  }

  /** Makes one of a match's splices, and gives the text as it is written. */
  change(passage: Passage, match: Match, splice: Splice): string {
    const { start, end } = splice;
    const removed = piecesIn(passage, splice);
    const matched = piecesIn(passage, match);
    const hasRun = ({ kind }: Piece): boolean => kind === "text" || kind === "sign";
    const before = piecesIn(passage, { start: start - 1, end: start }).find(hasRun);
    const after = piecesIn(passage, { start: end, end: end + 1 }).find(hasRun);
    const host = removed.find(hasRun) ?? (start > match.start ? (before ?? after) : (after ?? before));
    // A tracked insertion stands after all that it replaces.
    const site =
      host && this.#isTracked(host)
        ? removed.findLast((each) => hasRun(each) && this.#isTracked(each) && isBeside(each, host))
        : undefined;
    const old = passage.text.slice(match.start, match.end);
    if (!host && splice.text)
      throw new Refusal("bad_arguments", "has no text there that the new could look like. Include a word in old.");
    const touched = host && splice.text && !removed.includes(host) ? [host] : [];
    checkPieces(this.#xml, [...removed, ...touched], this.#protection, old);

    for (const piece of removed) if (hasRun(piece) && piece !== host) this.#cut(piece, { start, end, text: "" });
    for (const { paragraph, next } of removed)
      if (next) this.#joins.set(paragraph, { next, isEmptied: paragraph.at >= start && !splice.text });
    if (!host || !(splice.text || removed.includes(host))) return "";

    // `read_document` puts a blank line between paragraphs, but none between the items of a list.
    const isList =
      matched.some(({ kind }) => kind === "end") && !matched.some(({ kind, text }) => kind === "sign" && text === "\n");
    const wanted = splice.text.replace(isList ? /\n+/g : /\n{2,}/g, NEW_PARAGRAPH);
    const isAppended = start === end && wanted.startsWith(NEW_PARAGRAPH) && host === before && !after;
    const isPlain = host.stored !== undefined || host.node.name === "sym" || (start === end && this.#isShifted(host));
    if (this.#canSplit(host, isAppended)) {
      // A footnote's mark or a link at the end of the paragraph stays with it.
      if (isAppended) this.#append(host, wanted, isPlain);
      else this.#cut(host, { start, end, text: wanted, isPlain });
      return wanted;
    }
    if (site && site !== host) {
      this.#cut(host, { start, end, text: "" });
      const at = Math.min(end, site.at + site.text.length);
      this.#cut(site, { start: at, end: at, text: splice.text, isPlain, like: host });
    } else this.#cut(host, { ...splice, isPlain });
    return splice.text;
  }

  /** The part's new XML. */
  finish(): string {
    const changed = new Set(this.#cuts.keys().map(({ node }) => node));
    const rewritten = Array.from(this.#cuts, ([piece, cuts]) => this.#rewritten(piece, cuts, changed));
    const later = new Set(this.#joins.values().map(({ next }) => next));
    const joined = [...this.#joins.keys()].flatMap((each) => (later.has(each) ? [] : this.#joined(each)));
    return spliced(this.#xml, [...rewritten, ...joined, ...this.#appended, ...this.#others.values()]);
  }

  #isShifted = ({ run }: Piece): boolean => shiftOf(this.#xml, childOf(run, "rPr")) !== undefined;

  #isTracked = ({ paragraph, around }: Piece): boolean =>
    this.#protection.isTracked && paragraph.isWord && around.revision?.name !== "ins";

  #canSplit({ paragraph, run, around, fields }: Piece, isAppended: boolean): boolean {
    if (this.#protection.isTracked || around.controls.length > 0 || endsSection(paragraph)) return false;
    return isAppended || (fields.length === 0 && paragraph.node.children.includes(run as XmlNode));
  }

  #cut(piece: Piece, cut: Cut): void {
    const within = (at: number): number => Math.min(Math.max(at - piece.at, 0), piece.text.length);
    const cuts = this.#cuts.get(piece) ?? [];
    cuts.push({ ...cut, start: within(cut.start), end: within(cut.end) });
    this.#cuts.set(piece, cuts);
    for (const splice of splicesAround(this.#xml, piece, cut.text, this.#protection.isTracked, this.#notes))
      this.#others.set(splice.start, splice);
  }

  /** Makes one paragraph of `first` and those joined to it, in the style of the first whose text does not all go. */
  #joined(first: Paragraph): Splice[] {
    const all: Paragraph[] = [];
    for (let each: Paragraph | undefined = first; each; each = this.#joins.get(each)?.next) all.push(each);
    // An empty paragraph may be a single tag, which simply goes.
    const whole = all.filter(({ node }) => node.innerStart < node.end);
    const single = all.filter(({ node }) => node.innerStart === node.end).slice(whole.length > 0 ? 0 : 1);
    const styled = whole.find((each) => !this.#joins.get(each)?.isEmptied) ?? whole.at(-1);
    const splices = single.map(({ node }) => removal(node));
    for (const [at, { node, head }] of whole.entries()) {
      splices.push({ ...head, text: at === 0 ? source(this.#xml, styled?.head) : "" });
      if (at === whole.length - 1) break;
      splices.push(removal({ start: childOf(node, "endParaRPr")?.start ?? node.innerEnd, end: node.end }));
    }
    return splices;
  }

  #append(host: Piece, text: string, isPlain: boolean): void {
    const at = host.paragraph.node.innerEnd;
    const items = this.#newItems(host, text, this.#properties(host, isPlain, true));
    this.#appended.push({ start: at, end: at, text: this.#runs(host, items) });
  }

  #properties({ run, around }: Piece, isPlain = false, isUnlinked = false): string {
    const properties = childOf(run, "rPr");
    if (!properties) return "";
    const wasPrompt = around.controls.some((control) => childOf(control, "showingPlcHdr"));
    const dropped = properties.children.filter(
      ({ name }) =>
        (name === "rStyle" && (wasPrompt || (isUnlinked && around.isLink))) ||
        (isUnlinked && name === "hlinkClick") ||
        (isPlain && (name === "vertAlign" || (/^(rFonts|latin|sym)$/.test(name) && !shiftOf(this.#xml, properties)))),
    );
    const moved = dropped.map(({ start, end }) =>
      removal({ start: start - properties.start, end: end - properties.start }),
    );
    const kept = spliced(source(this.#xml, properties), moved);
    return isPlain ? kept.replace(/\sbaseline="[^"]*"/, "") : kept;
  }

  #newItems(piece: Piece, text: string, properties: string): Item[] {
    const { node, isWord } = piece.paragraph;
    const { prefix } = node;
    const revision = this.#isTracked(piece) ? "ins" : undefined;
    // Only the first paragraph starts a page.
    const style = source(this.#xml, childOf(node, "pPr")).replace(
      /<[\w:]*pageBreakBefore( [\w:]+="(1|true|on)")?\s*\/>/,
      "",
    );
    const parts = text.split(isWord ? /([\n\t\u2029])/ : /([\n\u2029])/).filter(Boolean);
    return parts.map((part) => {
      if (part === NEW_PARAGRAPH) return { xml: `</${prefix}p><${prefix}p>${style}` };
      if (part === "\n" && !isWord) return { xml: `<${prefix}br>${properties}</${prefix}br>` };
      const sign = isWord && (part === "\n" ? "br" : part === "\t" ? "tab" : undefined);
      return { xml: sign ? `<${prefix}${sign}/>` : escaped(part), isText: !sign, properties, revision };
    });
  }

  /** The items in as few runs as can be. */
  #runs({ paragraph, run }: Piece, items: Item[]): string {
    const { prefix } = paragraph.node;
    const opening = run?.name === "r" ? source(this.#xml, openingTag(run)) : `<${prefix}r>`;
    let result = "";
    let content = "";
    let text = "";
    for (const [at, item] of items.entries()) {
      const { properties, revision } = item;
      const next = items[at + 1];
      const goesOn = next !== undefined && next.properties === properties && next.revision === revision;
      if (item.isText) text += item.xml;
      else content += item.xml;
      if (text && !(goesOn && next.isText)) {
        const name = `${prefix}${revision === "del" ? "delText" : "t"}`;
        content += `<${name}${paragraph.isWord ? ' xml:space="preserve"' : ""}>${text}</${name}>`;
        text = "";
      }
      if (goesOn) continue;
      const whole = properties === undefined ? content : `${opening}${properties}${content}</${prefix}r>`;
      result += revision ? this.#tracked(prefix, revision, whole) : whole;
      content = "";
    }
    return result;
  }

  #tracked(prefix: string, name: string, content: string): string {
    this.#notes.add(`The document tracks changes, so these are tracked changes by ${AUTHOR}.`);
    return `<${prefix}${name} ${prefix}id="${this.#nextId()}" ${prefix}author="${AUTHOR}">${content}</${prefix}${name}>`;
  }

  #rewritten(piece: Piece, cuts: Cut[], changed: Set<XmlNode>): Splice {
    const { kind, node, paragraph } = piece;
    const run = piece.run as XmlNode;
    const properties = this.#properties(piece);
    const items: Item[] = [];
    const keep = (start: number, end: number, revision?: "del"): void => {
      if (start >= end) return;
      const xml = kind === "text" ? escaped((piece.stored ?? piece.text).slice(start, end)) : source(this.#xml, node);
      items.push({ xml, isText: kind === "text", properties: run === node ? undefined : properties, revision });
    };
    let at = 0;
    for (const { start, end, text, isPlain, like = piece } of cuts.sort((a, b) => a.start - b.start || a.end - b.end)) {
      keep(at, start);
      if (this.#isTracked(piece)) keep(start, end, "del");
      for (const item of this.#newItems(piece, text, this.#properties(like, isPlain))) items.push(item);
      at = end;
    }
    keep(at, piece.text.length);

    const runs = this.#runs(piece, items);
    const content = run.children.filter(({ name }) => name !== "rPr");
    // What else the run holds stays in runs of its own, on each side. Between two changed pieces there is nothing.
    const opening = source(this.#xml, openingTag(run)) + source(this.#xml, childOf(run, "rPr"));
    const previous = content[content.indexOf(node) - 1];
    const next = content[content.indexOf(node) + 1];
    const closing = previous && !changed.has(previous) ? `</${paragraph.node.prefix}r>` : "";
    return {
      start: previous ? node.start : run.start,
      end: next ? node.end : run.end,
      text: closing + runs + (next && !changed.has(next) ? opening : ""),
    };
  }
}
