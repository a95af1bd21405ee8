import { Refusal } from "../parser/protocol.ts";
import type { EditRequest, Edits, Patched, Patcher } from "./patchers.ts";

const PATCHERS: { [Kind in keyof Edits]?: () => Promise<Patcher<Kind>> } = {
  replace: async () => (await import("./replace.ts")).patchText,
  cells: async () => (await import("./cells.ts")).patchCells,
  fields: async () => (await import("../pdf/fill.ts")).fill,
};

/** The parser's job for `edit_document`. */
export async function patch<Kind extends keyof Edits>({ bytes, kind, edits }: EditRequest<Kind>): Promise<Patched> {
  const patcher = await PATCHERS[kind]?.();
  if (!patcher) throw new Refusal("bad_arguments", `cannot be changed with ${kind}.`);
  return patcher(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), edits);
}
