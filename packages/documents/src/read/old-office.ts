const ENTRY_BYTES = 128;

/** The names at the top of a compound file, which tell a `.doc` from an `.xls`. Either may hold the other below. */
export function streamNames(bytes: Buffer): Set<string> {
  const size = 1 << bytes.readUInt16LE(30);
  if (size !== 512 && size !== 4096) throw new Error("its header is not an Office file's");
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
