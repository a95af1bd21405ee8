import fs from "node:fs";
import { clip } from "@lyra/platform";
import {
  type BatchEntry,
  type FileSource,
  LyraError,
  type Plan,
  say,
  type ToolContext,
  worded,
} from "@lyra/tool-schemas";
import { type Item, leftOut, listing, MOST_FILES, totalSize, totals } from "../archive/card.ts";
import { ENCODING_ADVICE, type Entry, nameReader, refuseBomb } from "../archive/entry.ts";
import { damaged, entriesOf } from "../archive/open.ts";
import { requireRoom } from "../archive/room.ts";
import { type Area, label } from "./area.ts";

interface Arguments {
  path: string;
  to: string;
  encoding?: string;
}

/** An entry that is to be made, with its place among all of the archive's. */
type Wanted = Item & BatchEntry & { position: number };

/** Reads every header, and throws at the first that refuses the archive. */
async function survey(
  area: Area,
  file: FileSource,
  encoding: string | undefined,
  signal: AbortSignal,
): Promise<{ wanted: Wanted[]; skipped: string[] }> {
  const nameOf = await nameReader(encoding);
  const wanted = new Map<string, Wanted>();
  const skipped: string[] = [];
  let [position, files, bytes] = [-1, 0, 0];
  const tooMany = (): never => {
    throw new LyraError("too_large", `${file.shown} holds over 20,000 files.`, {
      instruction: "If the user trusts it, use a command.",
    });
  };
  for await (const entry of entriesOf(file, signal, (count) => count > 2 * MOST_FILES && tooMany())) {
    const { kind, obstacle } = entry;
    const { name: spelt, garbled } = nameOf(entry);
    const parts = spelt.split("/").filter((part) => part !== "" && part !== ".");
    const name = parts.join("/");
    if (++position >= 2 * MOST_FILES || (kind === "file" && ++files > MOST_FILES)) tooMany();
    if (parts.includes("..") || /^[a-z]:\//i.test(spelt) || (spelt.startsWith("/") && name)) {
      const which = area.private ? "An entry" : `The entry ${clip(spelt, 200)}`;
      throw new LyraError(
        "invalid_path",
        `${which} of ${file.shown} leads outside its folder, so nothing is unpacked.`,
      );
    }
    if (garbled) {
      const advice = encoding ? `Some of its names are not ${encoding}. Try another encoding.` : ENCODING_ADVICE;
      throw new LyraError("bad_arguments", `${file.shown} was not unpacked. ${advice}`);
    }
    if (kind === "link" || kind === "other") skipped.push(clip(name, 200));
    else if (kind === "folder") name && wanted.set(`${name}/`, { name, kind, size: 0, position });
    else if (obstacle) throw new LyraError("failed", `${file.shown} ${obstacle}`);
    else {
      bytes += entry.size;
      refuseBomb(file, bytes);
      // A tar is updated by adding a file again, and then the last counts.
      if (wanted.has(name)) skipped.push(`an older ${clip(name, 200)}`);
      wanted.set(name, { name, kind, size: entry.size, position });
    }
  }
  return { wanted: [...wanted.values()], skipped };
}

async function unpack(entry: Entry, temporary: string, onBytes: (count: number) => void): Promise<void> {
  // A private file stays private, and its owner can always read and change it.
  const descriptor = fs.openSync(temporary, "wx", (entry.mode ?? 0o666) | 0o600);
  try {
    for await (const chunk of entry.read()) {
      fs.writeFileSync(descriptor, chunk);
      onBytes(chunk.length);
    }
  } finally {
    fs.closeSync(descriptor);
  }
  // Shared storage may refuse, and the file is whole all the same.
  await fs.promises.utimes(temporary, new Date(), entry.modified).catch(() => {});
}

export async function plan(area: Area, { path, to, encoding }: Arguments, context: ToolContext): Promise<Plan> {
  const { signal } = context;
  if (!area.files.batch) throw new LyraError("unavailable", "This place cannot take many files at once.");
  const file = await area.files.source(path);
  const { wanted, skipped } = await survey(area, file, encoding, signal);
  const batch = await area.files.batch(to, wanted).catch((error: unknown) => {
    // A call that fails here was never approved, so it must not quote an archive that needs a yes to be read.
    const isQuoting = area.private && error instanceof LyraError && error.code === "exists";
    if (!isQuoting) throw error;
    throw new LyraError(
      "exists",
      `A name is taken in ${clip(to, 200)}, and nothing is overwritten. Choose a new folder.`,
    );
  });
  const checkRoom = (): void =>
    requireRoom(
      batch.real,
      wanted.map(({ size }) => size || 1),
      `Unpacking ${file.shown}`,
    );
  checkRoom();
  const summary = say`Unpack ${label(area, file)} into ${label(area, batch)} (${totals(wanted)})`;
  const notes = leftOut(say`links, special files or doubles`, skipped);

  async function fill(pathOf: (index: number) => string): Promise<void> {
    const indexAt = new Map(wanted.map(({ position }, index) => [position, index]));
    const total = totalSize(wanted);
    let [position, done] = [0, 0];
    function onBytes(count: number): void {
      signal.throwIfAborted();
      done += count;
      if (done > total) throw new Error("it holds more than it says");
      if (done >> 20 !== (done - count) >> 20) context.progress({ done, total, unit: "bytes" });
    }
    try {
      for await (const entry of entriesOf(file, signal)) {
        const index = indexAt.get(position++);
        if (index !== undefined && entry.kind === "file") await unpack(entry, pathOf(index), onBytes);
      }
      if (done < total) throw new Error("it holds less than it says");
    } catch (error) {
      throw damaged(file, error, signal);
    }
    // It must be the same archive at the end too.
    (await file.open()).destroy();
  }

  return worded({
    risk: "changes",
    summary,
    effects: [file.effect, ...batch.effects],
    preview: listing(wanted, notes),
    readsPrivate: area.private,
    async run() {
      checkRoom();
      const file_changes = await batch.write(summary, fill, context);
      return { content: [`Unpacked ${totals(wanted)} into ${batch.shown}.`, ...notes].join(" "), file_changes };
    },
  });
}
