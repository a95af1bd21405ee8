// The kinds of edit that `edit_document` takes, and what makes each.
import type { CellInput } from "../write/cells.ts";

export interface Edits {
  replace: { old: string; new: string; expected_replacements?: number }[];
  cells: { sheet?: string; at: string; rows: CellInput[][] }[];
  fields: Record<string, string | boolean>;
}

/** Where text stands in a docx or a pptx. */
export interface TextPlace {
  part: "paragraph" | "header" | "footer" | "footnotes" | "endnotes" | "figure" | "slide" | "notes" | "layout";
  number?: number;
}

/** One line of the card. The texts are as a person sees them in the document, and empty for nothing. */
export interface Change {
  /** How many replacements it shows together, if several. */
  count?: number;
  /** Such as `Costs!B2`, or a field's name. */
  place: string | TextPlace;
  before: string;
  after: string;
}

export interface Patched {
  bytes: Uint8Array;
  /** What was asked for. With none, nothing changed. */
  changes: Change[];
  /** Some of what follows from those, such as totals, and how much there is of it. */
  following?: { changes: Change[]; count: number };
  /** Sentences for the model and the card. */
  notes?: string[];
}

/** It runs in the parser's process, and throws a `Refusal` for what it cannot do safely. */
export type Patcher<Kind extends keyof Edits> = (bytes: Buffer, edits: Edits[Kind]) => Promise<Patched>;

/** The endings of the files that each kind of edit is for. */
export const ENDINGS: Record<keyof Edits, string[]> = {
  replace: ["docx", "pptx"],
  cells: ["xlsx", "xlsm"],
  fields: ["pdf"],
};

export type EditRequest<Kind extends keyof Edits = keyof Edits> = { bytes: Uint8Array; kind: Kind; edits: Edits[Kind] };
