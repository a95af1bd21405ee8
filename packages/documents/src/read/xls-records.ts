// The records that an xls file's one stream consists of, as [MS-XLS] describes them.
import type { CellArea } from "../formulas/address.ts";
import type { Font, RichText } from "./cell.ts";

const CONTINUE = 0x3c;

/** A record, which goes on in further pieces if it is long. */
export interface XlsRecord {
  type: number;
  data: Buffer;
  pieces: Buffer[];
}

export function* recordsFrom(stream: Buffer, start: number): Generator<XlsRecord> {
  let at = start;
  function piece(): Buffer {
    const from = at + 4;
    at = from + stream.readUInt16LE(at + 2);
    return stream.subarray(from, at);
  }
  while (at + 4 <= stream.length) {
    const type = stream.readUInt16LE(at);
    const data = piece();
    const pieces = [data];
    while (at + 4 <= stream.length && stream.readUInt16LE(at) === CONTINUE) pieces.push(piece());
    yield { type, data, pieces };
  }
}

/** The list of ranges with which a record ends. */
export function* areasFrom(data: Buffer, start: number): Generator<CellArea> {
  for (let at = start; at + 8 <= data.length; at += 8) {
    const side = (place: number): number => data.readUInt16LE(at + place * 2);
    yield { top: side(0), bottom: side(1), left: side(2), right: side(3) };
  }
}

/** Reads through a record's pieces. */
export class Cursor {
  private readonly pieces: Buffer[];
  private piece = 0;
  private at: number;

  constructor(pieces: Buffer[], at = 0) {
    this.pieces = pieces;
    this.at = at;
  }

  get isAtEnd(): boolean {
    return this.piece >= this.pieces.length - 1 && this.at >= (this.pieces.at(-1)?.length ?? 0);
  }

  private current(): Buffer {
    for (;;) {
      const bytes = this.pieces[this.piece];
      if (!bytes) throw new Error("a record is cut short");
      if (this.at < bytes.length) return bytes;
      this.at -= bytes.length;
      this.piece++;
    }
  }

  number(size: number): number {
    let value = 0;
    for (let place = 0; place < size; place++) value += (this.current()[this.at++] as number) * 256 ** place;
    return value;
  }

  /** Each piece says anew whether its characters take one byte or two. */
  characters(count: number, flags: number): string {
    let text = "";
    let isWide = flags & 1;
    while (text.length < count) {
      if (this.at >= (this.pieces[this.piece]?.length ?? 0)) isWide = this.number(1) & 1;
      const bytes = this.pieces[this.piece] as Buffer;
      const end = Math.min(bytes.length, this.at + ((count - text.length) << isWide));
      text += bytes.toString(isWide ? "utf16le" : "latin1", this.at, end);
      this.at = end;
    }
    return text;
  }

  text(lengthSize: 1 | 2 = 2): string {
    const count = this.number(lengthSize);
    return count === 0 ? "" : this.characters(count, this.number(1));
  }

  /** An item of the table of shared strings. */
  richText(fonts: Font[]): string | RichText {
    const count = this.number(2);
    const flags = this.number(1);
    const runCount = flags & 8 ? this.number(2) : 0;
    const phoneticSize = flags & 4 ? this.number(4) : 0;
    const text = this.characters(count, flags);
    const starts = Array.from({ length: runCount }, () => ({ start: this.number(2), font: fonts[this.number(2)] }));
    this.at += phoneticSize;
    if (runCount === 0) return text;
    return [{ start: 0, font: undefined }, ...starts].map(({ start, font }, index) => ({
      text: text.slice(start, starts[index]?.start),
      font,
    }));
  }
}

/** The records of Office's drawings that are no containers, at any depth. The last may be cut short. */
export function* drawingRecords(bytes: Buffer): Generator<{ type: number; instance: number; data: Buffer }> {
  for (let at = 0; at + 8 <= bytes.length; ) {
    const head = bytes.readUInt16LE(at);
    const size = (head & 15) === 15 ? 0 : bytes.readUInt32LE(at + 4);
    yield { type: bytes.readUInt16LE(at + 2), instance: head >> 4, data: bytes.subarray(at + 8, at + 8 + size) };
    at += 8 + size;
  }
}
