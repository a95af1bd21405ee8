import { Refusal } from "../parser/protocol.ts";
import type { PdfSource } from "../pdf/document.ts";
import type { Sheet } from "./sheet.ts";

/** A piece of a document, as Markdown. A document's text is its parts' texts, joined as they are. */
export interface Part {
  text: string;
  /** The page, slide or sheet that it is on. */
  place?: Place;
  /** Set on a sheet's heading. Whoever takes its rows from here asks for no further part. */
  sheet?: Sheet;
  /** Set on a PDF page with no text: draws it, until the next part is asked for. */
  draw?(longestSide: number): Pixels;
}

/** Rows of red, green, blue and alpha. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8Array;
}

/** A picture among a document's text. */
export interface Picture {
  /** The picture's file, or its pixels. It is called only if the model asks, and before the next part is asked for. */
  load(longestSide: number): Promise<Uint8Array> | Uint8Array | Pixels;
  description?: string;
  /** The page or slide that it is on, in a document that has them. */
  page?: number;
}

export type Place = { page: number } | { slide: number } | { sheet: string };

/** What to read of a document. */
export interface Selection {
  /** Pages or slides, as ranges that count from 1 and include both ends. */
  pages?: [number, number][];
  sheet?: string;
  password?: string;
  /** A PDF that is read from the disk as it is needed, in place of the bytes. */
  pdf?: PdfSource;
}

/** What a reader learns of the whole document. */
export interface Facts {
  title?: string;
  pages?: number;
  sheets?: string[];
}

/** A reader yields parts as it finds them, so that the start of a long document costs no more than a short one. */
export type Parts = AsyncGenerator<Part>;

export interface Reading extends Selection {
  facts: Facts;
  /** Reads a document that lies inside this one. */
  inner(bytes: Buffer): Parts;
  /** Gives the mark that stands for a picture, such as `[Picture 2: A map]`. Call it once for each, in reading order. */
  picture(picture: Picture): string;
}

/** The numbers, in order, of the pages or slides that are asked for. */
export function chosenPages({ pages, facts }: Reading, total: number): number[] {
  facts.pages = total;
  const all = Array.from({ length: total }, (_, index) => index + 1);
  const chosen = all.filter((page) => pages?.some(([first, last]) => page >= first && page <= last) ?? true);
  if (chosen.length > 0 || !pages) return chosen;
  throw new Refusal("bad_arguments", `has ${total} page(s). Give pages from 1 to ${total}.`);
}

/** The sheets that are asked for: by name, in any letter case, or else by number. */
export function chosenSheets<Named extends { name: string }>(
  { sheet, facts }: Pick<Reading, "sheet" | "facts">,
  all: Named[],
): Named[] {
  facts.sheets = all.map(({ name }) => name);
  if (sheet === undefined) return all;
  const plain = (name: string): string => name.normalize("NFKC").toLowerCase().trim();
  const found =
    all.find(({ name }) => name === sheet) ??
    all.find(({ name }) => plain(name) === plain(sheet)) ??
    all[Number(sheet) - 1];
  if (found) return [found];
  const names = facts.sheets.slice(0, 100).join(", ");
  throw new Refusal("not_found", `has no sheet "${sheet.slice(0, 80)}". Its sheets are: ${names}`);
}
