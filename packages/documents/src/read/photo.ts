import type { Output } from "@lyra/tool-schemas";
import type { Parser } from "../parser.ts";
import { decodable, prepare } from "../picture/prepare.ts";
import { recognise } from "./ocr.ts";

/** A picture's text, beside the picture. `offset` counts the pieces of a long one, whose text all comes with the first. */
export async function readPhoto(
  parser: () => Promise<Parser>,
  bytes: Uint8Array,
  { offset = 0, ...options }: { name: string; signal?: AbortSignal; offset?: number },
): Promise<Output> {
  const { media, pieces, nextPiece, note } = await prepare(parser, bytes, { ...options, firstPiece: offset });
  const isRest = pieces && offset > 0;
  const grey = isRest ? undefined : await (await parser()).run("greyPicture", await decodable(bytes, options), options);
  const text = grey ? (await recognise(grey, options.signal)).trim() || "[tesseract found no text in it.]" : "";
  return { content: { text, next_offset: nextPiece, note }, media: pieces ?? [{ ...media, name: options.name }] };
}
