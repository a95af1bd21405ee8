// The structures of a Word 97 to 2003 file that say where things are, by the names of Microsoft's [MS-DOC].
import iconv from "iconv-lite";
import type { Element } from "./tree.ts";

const PAGE = 512;
const HUGE_PROPERTIES = 0x6646;
const TABLE_DEFINITION = 0xd608;
// The size of a property's value, by the top three bits of its code. With 0, the value starts with its size.
const VALUE_SIZES = [1, 1, 2, 4, 2, 2, 0, 3];
// A quick save notes a single change to a piece by a short number. These are the codes of those that are read.
// biome-ignore format: a table
const SHORT_CODES: Record<number, number> = {
  12: 0x260a, 24: 0x2416, 25: 0x2417, 65: 0x0800, 66: 0x0801, 77: 0x2a0c, 87: 0x0837, 92: 0x083c, 98: 0x2a42,
  104: 0x2a48, 115: 0x2a53,
};
// The place of each structure in the header's list of them.
const STRUCTURES = {
  Stshf: 1,
  PlcffndRef: 2,
  PlcffndTxt: 3,
  PlcfandRef: 4,
  PlcfandTxt: 5,
  PlcfHdd: 11,
  PlcfBteChpx: 12,
  PlcfBtePapx: 13,
  SttbfFfn: 15,
  Clx: 33,
  GrpXstAtnOwners: 36,
  PlcSpaMom: 40,
  PlcSpaHdr: 41,
  PlcfendRef: 46,
  PlcfendTxt: 47,
  DggInfo: 50,
  SttbfRMark: 51,
  PlcftxbxTxt: 56,
  PlcfHdrtxbxTxt: 58,
  PlfLst: 73,
  PlfLfo: 74,
};

export type Structure = keyof typeof STRUCTURES;

/** The values of a run's or a paragraph's properties, by their codes. */
export type Properties = Map<number, Buffer>;

export interface DocFile {
  main: Buffer;
  data: Buffer;
  /** With `isOpen`, also all that follows it. */
  structure(name: Structure, isOpen?: boolean): Buffer;
}

/** Text with one set of properties. */
export interface Span {
  /** Counted in characters, through the body and then each other story. */
  position: number;
  text: string;
  run: Properties;
  /** Those of the paragraph, if this span ends one. */
  paragraph: { style: number; properties: Properties };
}

export const element = (
  name: string,
  attributes: Record<string, string> = {},
  children: (Element | string | undefined | false)[] = [],
): Element => ({
  name,
  attributes,
  children: children.filter((each): each is Element | string => !!each),
});

/** An element with a `val`, if there is one. */
export const valued = (name: string, value: string | number | undefined): Element | undefined =>
  value === undefined ? undefined : element(name, { val: String(value) });

export function docFile(main: Buffer, table: Buffer, data: Buffer): DocFile {
  function structure(name: Structure, isOpen = false): Buffer {
    const start = main.readUInt32LE(0x9a + STRUCTURES[name] * 8);
    const length = main.readUInt32LE(0x9e + STRUCTURES[name] * 8);
    return table.subarray(start, isOpen && length > 0 ? undefined : start + length);
  }
  return { main, data, structure };
}

/** A list of places, and for each stretch between two a record of `size` bytes. */
export function stretches(
  bytes: Buffer,
  size: number,
  count = Math.floor((bytes.length - 4) / (4 + size)),
): { start: number; end: number; record: Buffer }[] {
  return Array.from({ length: count }, (_, at) => ({
    start: bytes.readUInt32LE(at * 4),
    end: bytes.readUInt32LE(at * 4 + 4),
    record: bytes.subarray((count + 1) * 4 + at * size, (count + 1) * 4 + (at + 1) * size),
  }));
}

/** A text that starts with its length, and where it ends. */
export function countedText(bytes: Buffer, at: number): { text: string; end: number } {
  const end = at + 2 + bytes.readUInt16LE(at) * 2;
  return { text: bytes.toString("utf16le", at + 2, end), end };
}

export function countedTexts(bytes: Buffer, most = Number.POSITIVE_INFINITY): string[] {
  const texts: string[] = [];
  for (let at = 0; at + 2 <= bytes.length && texts.length < most; ) {
    const { text, end } = countedText(bytes, at);
    texts.push(text);
    at = end;
  }
  return texts;
}

export function propertiesOf(bytes: Buffer, found: Properties = new Map()): Properties {
  for (let at = 0; at + 3 <= bytes.length; ) {
    const code = bytes.readUInt16LE(at);
    const stated =
      code === TABLE_DEFINITION && at + 4 <= bytes.length ? bytes.readUInt16LE(at + 2) : bytes.readUInt8(at + 2);
    const end = at + 2 + (VALUE_SIZES[code >> 13] || stated + 1);
    if (end <= bytes.length) found.set(code, bytes.subarray(at + 2, end));
    at = end;
  }
  return found;
}

export function numberOf(properties: Properties, code: number): number | undefined {
  const value = properties.get(code);
  return value?.readIntLE(0, Math.min(value.length, 4));
}

/** Finds the properties at a byte of the text, and the byte where they end. They lie in pages, by stretches of bytes. */
function propertyFinder<Value>(
  file: DocFile,
  name: Structure,
  size: number,
  read: (bytes: Buffer) => Value,
): (byte: number) => { end: number; value: Value } {
  const none = Buffer.alloc(4);
  const pages = new Set(stretches(file.structure(name), 4).map(({ record }) => record.readUInt32LE(0) & 0x3fffff));
  const all = [...pages].flatMap((number) => {
    const page = file.main.subarray(number * PAGE, (number + 1) * PAGE);
    return stretches(page, size, page[PAGE - 1] ?? 0).map(({ start, end, record }) => ({
      start,
      end,
      bytes: record[0] ? page.subarray(record[0] * 2) : none,
    }));
  });
  return (byte) => {
    let low = 0;
    for (let high = all.length; low < high; ) {
      const middle = (low + high) >> 1;
      if ((all[middle]?.end ?? 0) <= byte) low = middle + 1;
      else high = middle;
    }
    const found = all[low];
    if (found && found.start <= byte) return { end: found.end, value: read(found.bytes) };
    return { end: found?.start ?? Number.POSITIVE_INFINITY, value: read(none) };
  };
}

/** The properties that a quick save has changed in a piece: one of the `listed` changes, or one that `bits` hold. */
export function pieceChange(bits: number, listed: Buffer[]): Buffer | undefined {
  if (bits & 1) return listed[bits >> 1];
  const code = SHORT_CODES[(bits & 0xff) >> 1];
  return code === undefined ? undefined : Buffer.from([code & 0xff, code >> 8, bits >> 8]);
}

/** Makes the function that gives the text between two positions, in spans. */
export function spanReader(file: DocFile): (from: number, to: number) => Generator<Span> {
  const runAt = propertyFinder(file, "PlcfBteChpx", 1, (bytes) => propertiesOf(bytes.subarray(1, 1 + (bytes[0] ?? 0))));
  const paragraphAt = propertyFinder(file, "PlcfBtePapx", 13, (bytes) => {
    const own = bytes[0] ? bytes.subarray(1, bytes[0] * 2) : bytes.subarray(2, 2 + (bytes[1] ?? 0) * 2);
    const properties = propertiesOf(own.subarray(2));
    const moved = numberOf(properties, HUGE_PROPERTIES);
    if (moved !== undefined)
      propertiesOf(file.data.subarray(moved + 2, moved + 2 + file.data.readUInt16LE(moved)), properties);
    return { style: own.length >= 2 ? own.readUInt16LE(0) : 0, properties };
  });
  // A quick save leaves the text in pieces, after the changes to their properties.
  let list = file.structure("Clx");
  const changes: Buffer[] = [];
  for (; list[0] === 1; list = list.subarray(3 + list.readUInt16LE(1)))
    changes.push(list.subarray(3, 3 + list.readUInt16LE(1)));
  const pieces = stretches(list.subarray(5, 5 + list.readUInt32LE(1)), 8);

  return function* (from, to) {
    for (const { start, end, record } of pieces) {
      const place = record.readUInt32LE(2);
      const width = place & 0x40000000 ? 1 : 2;
      const first = width === 1 ? (place & 0x3fffffff) / 2 : place;
      const change = pieceChange(record.readUInt16LE(6), changes);
      for (let position = Math.max(start, from); position < Math.min(end, to); ) {
        const byte = first + (position - start) * width;
        const run = runAt(byte);
        const paragraph = paragraphAt(byte);
        const length = Math.min(
          Math.ceil((Math.min(run.end, paragraph.end) - byte) / width),
          Math.min(end, to) - position,
        );
        const bytes = file.main.subarray(byte, byte + length * width);
        if (bytes.length === 0) throw new Error("its text is cut short");
        if (change) for (const properties of [run.value, paragraph.value.properties]) propertiesOf(change, properties);
        yield {
          position,
          text: width === 1 ? iconv.decode(bytes, "windows-1252") : bytes.toString("utf16le"),
          run: run.value,
          paragraph: paragraph.value,
        };
        position += length;
      }
    }
  };
}
