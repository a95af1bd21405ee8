import fs from "node:fs";
import path from "node:path";
import { Script } from "node:vm";

// Later runs compile functions that the first did not need, but finding that out takes some milliseconds.
const REFRESH_CHANCE = 1 / 16;

export interface ChunkLoaderOptions {
  /** Holds the chunks: CommonJS files that require each other as `./name.js`. */
  folder: string;
  cache?: string;
  /** Loads what is not a chunk, such as Node's own modules. */
  loadOther(name: string): unknown;
}

export interface ChunkLoader {
  load(name: string): unknown;
  /** Calls `write` for each entry of the cache that is new or has grown, which on most starts is none. */
  saveCache(write: (file: string, entry: Buffer) => void): void;
}

interface Compiled {
  name: string;
  source: Buffer;
  script: Script;
  /** The size of the cached code that V8 took. */
  cachedBytes: number;
}

type Chunk = (module: object, require: ChunkLoader["load"], filename: string, folder: string) => void;

/** Holds copies of the chunks that most starts need, by name: one file loads much sooner than sixty. */
export const PACK = "pack.js";

/** Turns a chunk's source into that of a `Chunk`. */
export const wrapChunk = (source: string): string => `(function(module,require,__filename,__dirname){${source}\n})`;

// With the length in it, two versions of Lyra do not keep replacing each other's pack.
const entryName = (name: string, source: Buffer): string => `${source.length}-${name}`;

const block = Buffer.allocUnsafe(64 * 1024);

/** Whether the file goes on with `bytes`. A block at a time, so that it takes no memory. */
function goesOnWith(descriptor: number, bytes: Buffer): boolean {
  for (let at = 0; at < bytes.length; at += block.length) {
    const wanted = bytes.subarray(at, at + block.length);
    if (!wanted.equals(block.subarray(0, fs.readSync(descriptor, block, 0, wanted.length, null)))) return false;
  }
  return true;
}

/**
 * An entry is the code twice, and then the source that it came from. V8 checks neither, and dies of damaged code.
 * Comparing takes a fraction of the time that loading and running a checksum does.
 */
function readEntry(file: string, source: Buffer): Buffer | undefined {
  const descriptor = fs.openSync(file, "r");
  try {
    const code = Buffer.allocUnsafe((fs.fstatSync(descriptor).size - source.length) >> 1);
    const whole = fs.readSync(descriptor, code) === code.length;
    return whole && goesOnWith(descriptor, code) && goesOnWith(descriptor, source) ? code : undefined;
  } finally {
    fs.closeSync(descriptor);
  }
}

/**
 * Loads the bundle with V8's code cache. Node's own compile cache is filled before a file runs, and so lacks every
 * function in it. This one is filled afterwards.
 */
export function createChunkLoader({ folder, cache, loadOther }: ChunkLoaderOptions): ChunkLoader {
  const compiled: Compiled[] = [];
  const loaded = new Map<string, unknown>();
  const packed = evaluate<Record<string, Chunk>>(PACK, String);

  function cachedCode(name: string, source: Buffer): Buffer | undefined {
    try {
      return cache ? readEntry(path.join(cache, entryName(name, source)), source) : undefined;
    } catch {
      return undefined;
    }
  }

  function evaluate<Value>(name: string, toExpression: (source: string) => string): Value {
    const filename = path.join(folder, name);
    const source = fs.readFileSync(filename);
    const cachedData = cachedCode(name, source);
    const script = new Script(toExpression(source.toString()), { filename, cachedData });
    const cachedBytes = cachedData && !script.cachedDataRejected ? cachedData.length : 0;
    compiled.push({ name, source, script, cachedBytes });
    return script.runInThisContext();
  }

  function load(specifier: string): unknown {
    const name = /^\.\/([^/]+\.js)$/.exec(specifier)?.[1];
    if (!name) return loadOther(specifier);
    if (!loaded.has(name)) {
      const module = { exports: {} };
      (packed[name] ?? evaluate<Chunk>(name, wrapChunk))(
        module,
        packed[name] ? loadForPack : load,
        `${folder}/${name}`,
        folder,
      );
      loaded.set(name, module.exports);
    }
    return loaded.get(name);
  }

  // A default import copies its module's own properties, a hundred for `fs`, in each chunk. An heir has none to copy.
  function loadForPack(specifier: string): unknown {
    const found = load(specifier);
    return specifier.startsWith("node:") && typeof found === "object" ? Object.create(found) : found;
  }

  function saveCache(write: (file: string, entry: Buffer) => void): void {
    const missed = compiled.some(({ cachedBytes }) => cachedBytes === 0);
    if (!cache || !(missed || Math.random() < REFRESH_CHANCE)) return;
    try {
      for (const { name, source, script, cachedBytes } of compiled) {
        const code = script.createCachedData();
        if (code.length <= cachedBytes) continue;
        write(path.join(cache, entryName(name, source)), Buffer.concat([code, code, source]));
      }
    } catch {
      // On a full disk, say. The next start is only slower.
    }
  }

  return { load, saveCache };
}
