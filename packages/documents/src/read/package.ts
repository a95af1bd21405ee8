import path from "node:path/posix";
import { unescape as decodePercents } from "node:querystring";
import { buffer } from "node:stream/consumers";
import { openZip, type ZipEntry } from "@lyra/platform/zip";
import { Refusal } from "../parser/protocol.ts";
import { childrenOf, type Element, parseXml } from "./tree.ts";

const LARGEST_PART = 1 << 30;
// A sheet's XML packs some 10 to 50 times, and a bomb 1,000 times. A small part may pack as it likes.
const MOST_RATIO = 300;
const ANY_RATIO_BYTES = 32 << 20;

export interface Relation {
  /** The last word of its type, which strict and transitional files share. */
  type: string;
  /** A part's name, or an address outside. */
  target: string;
}

/** The zip that an Office, OpenDocument or EPUB file is. A part that is missing reads as empty. */
export interface Package {
  has(name: string): boolean;
  chunks(name?: string): AsyncIterable<Buffer>;
  bytes(name?: string): Promise<Buffer>;
  xml(name?: string): Promise<Element>;
  /** What an Office part refers to, by id. */
  relations(name: string): Promise<Map<string, Relation>>;
}

export const keyOf = (name: string): string =>
  decodePercents(name)
    .replaceAll("\\", "/")
    .replace(/^\.?\//, "")
    .toLowerCase();

/** The name of the part that `from` calls `target`. */
export const partName = (from: string, target: string): string =>
  path.resolve("/", path.dirname(from), target.replaceAll("\\", "/")).slice(1);

export const targetsOf = (relations: Map<string, Relation>, ...types: string[]): string[] =>
  types.flatMap((type) => [...relations.values()].filter((each) => each.type === type).map(({ target }) => target));

export async function openPackage(file: Buffer): Promise<Package> {
  const entries = new Map<string, ZipEntry>();
  for await (const entry of (await openZip(file)).entries()) entries.set(keyOf(entry.name), entry);

  async function* chunks(name?: string): AsyncGenerator<Buffer> {
    const entry = name === undefined ? undefined : entries.get(keyOf(name));
    if (!entry) return;
    if (entry.size > Math.min(LARGEST_PART, Math.max(ANY_RATIO_BYTES, entry.packedSize * MOST_RATIO)))
      throw new Refusal(
        "too_large",
        `unpacks to over 1 GiB, or ${MOST_RATIO} times its size. Save a smaller part of it.`,
      );
    yield* entry.read();
  }

  async function relations(name: string): Promise<Map<string, Relation>> {
    const list = await parseXml(chunks(path.join(path.dirname(name), "_rels", `${path.basename(name)}.rels`)));
    return new Map(
      childrenOf(list).map(({ attributes: { Id = "", Type = "", Target = "", TargetMode } }) => [
        Id,
        { type: path.basename(Type), target: TargetMode === "External" ? Target : partName(name, Target) },
      ]),
    );
  }

  return {
    has: (name) => entries.has(keyOf(name)),
    chunks,
    bytes: (name) => buffer(chunks(name)),
    xml: (name) => parseXml(chunks(name)),
    relations,
  };
}
