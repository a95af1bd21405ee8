import { chosenSheets, type Parts, type Reading } from "./part.ts";
import { locked, unsupported } from "./refusals.ts";
import { dateText, numberText, sheetParts, timeText } from "./sheet.ts";

const ENTRY_BYTES = 128;
const DAY_MS = 86_400_000;

/** The names at the top of a compound file, which tell a `.doc` from an `.xls`. Either may hold the other below. */
export function streamNames(bytes: Buffer): Set<string> {
  const size = 1 << bytes.readUInt16LE(30);
  const start = (sector: number): number => (sector + 1) * size;
  function nextSector(sector: number): number {
    // The header lists the first 109 sectors of the table of chains, and further lists form a chain of their own.
    let [list, index, room] = [76, Math.floor(sector / (size / 4)), 109];
    for (let link = 68; index >= room; link = list + size - 4)
      [list, index, room] = [start(bytes.readUInt32LE(link)), index - room, size / 4 - 1];
    return bytes.readInt32LE(start(bytes.readUInt32LE(list + index * 4)) + (sector % (size / 4)) * 4);
  }
  const sectors = new Set([bytes.readInt32LE(48)]);
  for (const sector of sectors) if (sector >= 0) sectors.add(nextSector(sector));
  const directory = Buffer.concat(
    [...sectors].filter((sector) => sector >= 0).map((sector) => bytes.subarray(start(sector), start(sector + 1))),
  );
  const names = new Set<string>();
  const siblings = new Set([directory.readInt32LE(76)]);
  for (const id of siblings) {
    if (id < 0) continue;
    const entry = directory.subarray(id * ENTRY_BYTES);
    names.add(entry.toString("utf16le", 0, entry.readUInt16LE(64) - 2).toLowerCase());
    siblings.add(entry.readInt32LE(68)).add(entry.readInt32LE(72));
  }
  return names;
}

function cellText(cell: unknown): string {
  if (typeof cell === "number") return numberText(cell);
  if (typeof cell === "boolean") return cell ? "TRUE" : "FALSE";
  if (!(cell instanceof Date)) return String(cell ?? "");
  if (Number.isNaN(cell.getTime())) return "#VALUE!";
  // A time of day alone comes as one on the day that the calendar counts from.
  if (cell.getUTCFullYear() < 1900 || cell.toISOString().startsWith("1904-01-01"))
    return timeText((((cell.getTime() % DAY_MS) + DAY_MS) % DAY_MS) / 1000);
  return dateText(new Date(Math.round(cell.getTime() / 1000) * 1000).toISOString());
}

export async function* readXls(bytes: Buffer, reading: Reading): Parts {
  const library = await import("xls-reader");
  // The workbook starts with a record of its version, and soon after has one for a password.
  const start = bytes.indexOf(Buffer.from("0908100000060500", "hex"));
  if (start >= 0 && /^(86000000)?2f00/.test(bytes.toString("hex", start + 20, start + 26))) throw locked();
  let all: ReturnType<typeof library.readXls>["sheets"];
  try {
    all = library.readXls(bytes).sheets;
  } catch {
    throw unsupported("a workbook that is damaged, or in a rare form of .xls", "xlsx");
  }
  for (const { name, visibility, rows } of chosenSheets(reading, [...all]))
    yield* sheetParts({ name, isHidden: visibility !== "visible", rows: [rows.map((row) => row.map(cellText))] });
}
