import fs from "node:fs";
import { clip, splitExtension } from "@lyra/platform";
import { type FileSource, LyraError, type Plan, say, type ToolContext } from "@lyra/tool-schemas";
import { type ArchiveItem, firstNames, leftOut, MOST_FILES, totalSize, totals } from "../archive/card.ts";
import { type ArchiveEntry, ENCODING_ADVICE, nameReader, refuseBomb } from "../archive/entry.ts";
import { damaged, entriesOf } from "../archive/open.ts";
import { requireRoom } from "../archive/room.ts";
import type { Dependencies } from "./dependencies.ts";
import { failingAfterYes } from "./private-failure.ts";

interface Arguments {
  path: string;
  to: string;
  encoding?: string;
}

/** An entry that is to be made, with its place among all of the archive's. */
type Wanted = ArchiveItem & { position: number; modified?: number; mode?: number };

/** Reads every header, and throws at the first that refuses the archive. */
async function readHeaders(
  deps: Dependencies,
  file: FileSource,
  encoding: string | undefined,
  signal: AbortSignal,
): Promise<{ wanted: Wanted[]; skipped: string[]; topMode?: number }> {
  const nameOf = await nameReader(encoding);
  const wanted = new Map<string, Wanted>();
  const skipped: string[] = [];
  let topMode: number | undefined;
  let [position, files, bytes] = [-1, 0, 0];
  const tooMany = (): never => {
    throw new LyraError("too_large", say`${file.shown} holds over 20,000 files.`, {
      instruction: "If the user trusts it, use a command.",
    });
  };
  for await (const entry of entriesOf(file, signal, (count) => count > 2 * MOST_FILES && tooMany())) {
    const { kind, obstacle, mode } = entry;
    const { name: spelt, garbled } = nameOf(entry);
    const parts = spelt.split("/").filter((part) => part !== "" && part !== ".");
    const name = parts.join("/");
    if (++position >= 2 * MOST_FILES || (kind === "file" && ++files > MOST_FILES)) tooMany();
    if (parts.includes("..") || /^[a-z]:\//i.test(spelt) || (spelt.startsWith("/") && name)) {
      const which = deps.files.private ? say`An entry` : say`The entry ${clip(spelt, 200)}`;
      throw new LyraError(
        "invalid_path",
        say`${which} of ${file.shown} leads outside its folder, so nothing is unpacked.`,
      );
    }
    if (garbled) {
      const cause = encoding
        ? say`Some of its names are not ${encoding}. Try another encoding.`
        : say`Its names are not UTF-8.`;
      throw new LyraError("bad_arguments", say`${file.shown} was not unpacked. ${cause}`, {
        instruction: encoding ? undefined : ENCODING_ADVICE,
      });
    }
    if (kind === "link" || kind === "other") skipped.push(clip(name, 200));
    else if (kind === "folder" && !name) topMode = mode;
    else if (kind === "folder") wanted.set(`${name}/`, { name, kind, size: 0, position, mode });
    else if (obstacle)
      throw new LyraError("failed", say`${file.shown} ${obstacle.problem}`, { instruction: obstacle.instruction });
    else {
      bytes += entry.size;
      refuseBomb(file, bytes);
      // A tar is updated by adding a file again, and then the last counts.
      if (wanted.has(name)) skipped.push(`an older ${clip(name, 200)}`);
      wanted.set(name, { name, kind, size: entry.size, position, modified: entry.modified.getTime() });
    }
  }
  return { wanted: [...wanted.values()].sort((a, b) => a.position - b.position), skipped, topMode };
}

async function unpack(entry: ArchiveEntry, temporary: string, onBytes: (count: number) => void): Promise<void> {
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
}

/** Gives each entry a name that the storage can hold, and lists those that change. */
function makeStorable(wanted: Wanted[], storable: (name: string) => string): string[] {
  const taken = new Set(wanted.map(({ name }) => name.toLowerCase()));
  const renamed: string[] = [];
  for (const entry of wanted) {
    const nearest = storable(entry.name);
    if (nearest === entry.name) continue;
    const { stem, extension } = splitExtension(nearest);
    let name = nearest;
    for (let count = 2; entry.kind === "file" && taken.has(name.toLowerCase()); count++)
      name = `${stem} (${count})${extension}`;
    taken.add(name.toLowerCase());
    renamed.push(`${clip(entry.name, 200)} → ${clip(name, 200)}`);
    entry.name = name;
  }
  return renamed;
}

/** Unpacks `files`, which must be asked for in the archive's order. */
function createUnpacker(
  file: FileSource,
  files: Wanted[],
  { signal, progress }: ToolContext,
): { write(wanted: Wanted, temporary: string): Promise<void>; close(): Promise<unknown> } {
  const entries = entriesOf(file, signal);
  const total = totalSize(files);
  let position = 0;
  let done = 0;
  function onBytes(count: number): void {
    signal.throwIfAborted();
    done += count;
    if (done > total) throw new Error("it holds more than it says");
    if (done >> 20 !== (done - count) >> 20) progress({ done, total, unit: "bytes" });
  }
  async function write(wanted: Wanted, temporary: string): Promise<void> {
    for (; position < wanted.position; position++) await entries.next();
    const next = await entries.next();
    position++;
    if (!next.done) await unpack(next.value, temporary, onBytes);
    if (!next.done && wanted !== files.at(-1)) return;
    // A gzip's checksum comes at its very end.
    while (!(await entries.next()).done);
    if (next.done || done < total) throw new Error("it holds less than it says");
    // It must be the same archive at the end too.
    (await file.open()).destroy();
  }
  return {
    write: (wanted, temporary) =>
      write(wanted, temporary).catch((error: unknown) => {
        throw damaged(file, error, signal);
      }),
    close: () => entries.return(undefined),
  };
}

async function stage(deps: Dependencies, { path, to, encoding }: Arguments, context: ToolContext): Promise<Plan> {
  const { files } = deps;
  const file = await files.source(path, context);
  const { wanted, skipped, topMode } = await readHeaders(deps, file, encoding, context.signal);
  const unpacker = createUnpacker(
    file,
    wanted.filter(({ kind }) => kind === "file"),
    context,
  );
  const staging = await files.stage(context);
  const folder = staging.makeFolder(to, topMode);
  const renamed = makeStorable(wanted, (name) => staging.storableName(folder, name));
  // An archive may list a folder after its contents, by when it would have been made without its mode.
  const rank = ({ kind, name }: Wanted): number =>
    kind === "folder" ? name.split("/").length : Number.MAX_SAFE_INTEGER;
  try {
    for (const entry of wanted.toSorted((a, b) => rank(a) - rank(b))) {
      const target = staging.below(folder, entry.name);
      const { size, modified } = entry;
      if (entry.kind === "folder") staging.makeFolder(target, entry.mode);
      else staging.write(target, (temporary) => unpacker.write(entry, temporary), { size, modified });
    }
  } catch (error) {
    // A call that fails here was never approved, so it must not quote an archive that needs a yes to be read.
    if (!files.private || !(error instanceof LyraError) || error.code !== "exists") throw error;
    throw new LyraError(
      "exists",
      say`A name is taken in ${clip(to, 200)}, and nothing is overwritten. Choose a new folder.`,
    );
  }
  const sizes = wanted.map(({ size }) => size || 1);
  const checkRoom = (): void => requireRoom(folder.real, sizes, say`Unpacking ${file.shown}`);
  checkRoom();
  const notes = leftOut(say`links, special files or doubles`, skipped);
  if (renamed.length > 0) notes.push(say`Renamed, as this storage cannot hold the names: ${firstNames(renamed)}.`);
  return staging.plan({
    summary: say`Unpack ${files.label(file)} into ${files.label(folder)} (${totals(wanted)})`,
    listed: true,
    notes,
    effects: [file.effect],
    readsPrivate: files.private,
    async result(apply) {
      checkRoom();
      await apply().finally(unpacker.close);
      return [`Unpacked ${totals(wanted)} into ${folder.shown}.`, ...notes].join(" ");
    },
  });
}

export const plan = failingAfterYes(stage);
