// A folder and a zip, seen alike: as a flat list of files.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";

export interface SetFile {
  /** Relative, with forward slashes. */
  name: string;
  size: number;
  executable?: boolean;
  read(): AsyncIterable<Buffer>;
}

export function textFile(name: string, text: string): SetFile {
  const bytes = Buffer.from(text);
  return { name, size: bytes.length, read: () => Readable.from([bytes]) };
}

export const jsonFile = (name: string, value: unknown): SetFile =>
  textFile(name, `${JSON.stringify(value, null, 2)}\n`);

/** What archivers, file managers and git leave behind. */
export const isMetadataFile = (name: string): boolean =>
  /(^|\/)(__MACOSX|\.git|\.DS_Store|Thumbs\.db|\._[^/]*)(\/|$)/.test(name);

/** In a stable order. A link counts only if it leads to a file inside `folder`. */
export function* folderFiles(folder: string, under = ""): Generator<SetFile> {
  const root = fs.realpathSync(folder);
  for (const entry of fs.readdirSync(path.join(root, under)).sort()) {
    const name = path.posix.join(under, entry);
    const file = path.join(root, name);
    if (isMetadataFile(name) || !fs.existsSync(file)) continue;
    if (fs.lstatSync(file).isDirectory()) yield* folderFiles(root, name);
    const stats = fs.statSync(file);
    if (!stats.isFile() || !fs.realpathSync(file).startsWith(root + path.sep)) continue;
    yield { name, size: stats.size, executable: (stats.mode & 0o100) > 0, read: () => fs.createReadStream(file) };
  }
}

/** The files whose names start with `prefix`, named without it. */
export function filesUnder(files: SetFile[], prefix: string): SetFile[] {
  return files.flatMap((file) =>
    file.name.startsWith(prefix) ? { ...file, name: file.name.slice(prefix.length) } : [],
  );
}

export async function unpack(files: SetFile[], folder: string, signal?: AbortSignal): Promise<void> {
  for (const { name, executable, read } of files) {
    const file = path.join(folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    await pipeline(read(), fs.createWriteStream(file, { flags: "wx", mode: executable ? 0o700 : 0o600 }), { signal });
  }
}

/** Changes with any name or content in the folder. */
export function folderDigest(folder: string, seenAs = (bytes: Buffer): Buffer => bytes): string {
  const hash = createHash("sha256");
  for (const { name } of folderFiles(folder)) {
    const bytes = seenAs(fs.readFileSync(path.join(folder, name)));
    hash.update(`${name}\0${bytes.length}\0`).update(bytes);
  }
  return hash.digest("hex");
}
