import { Refusal } from "../parser/protocol.ts";
import type { Facts, Parts, Selection } from "./part.ts";

export async function* readParts(bytes: Buffer, selection: Selection, facts: Facts): Parts {
  if (!bytes.subarray(0, 1024).includes("%PDF-")) throw new Refusal("not_text", "is not a PDF.");
  yield* (await import("./pdf.ts")).readPdf(bytes, { ...selection, facts, inner: (inner) => readParts(inner, {}, {}) });
}
