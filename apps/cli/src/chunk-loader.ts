import fs from "node:fs";
import path from "node:path";
import { Script } from "node:vm";
import zlib from "node:zlib";

// Later runs compile functions that the first did not need, but finding that out takes some milliseconds.
const REFRESH_CHANCE = 1 / 16;
const CHECKSUM_BYTES = 4;

export interface ChunkLoaderOptions {
  /** Holds the chunks: CommonJS files that require each other as `./name.js`. */
  folder: string;
  cache?: string;
  /** Loads what is not a chunk, such as Node's own modules. */
  loadOther(name: string): unknown;
}

export interface ChunkLoader {
  load(name: string): unknown;
  saveCache(): void;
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

function checksum(source: Buffer, code: Buffer): Buffer {
  return Buffer.from(Uint32Array.of(zlib.crc32(code, zlib.crc32(source))).buffer);
}

/**
 * Loads the bundle with V8's code cache. Node's own compile cache is filled before a file runs, and so lacks every
 * function in it. This one is filled afterwards.
 */
export function createChunkLoader({ folder, cache, loadOther }: ChunkLoaderOptions): ChunkLoader {
  const compiled: Compiled[] = [];
  const loaded = new Map<string, unknown>();
  const packed = evaluate<Record<string, Chunk>>(PACK, String);

  /** An entry is the code and then its checksum. V8 checks neither the source nor the code, and dies of a damaged one. */
  function cachedCode(name: string, source: Buffer): Buffer | undefined {
    try {
      const entry = cache ? fs.readFileSync(path.join(cache, entryName(name, source))) : undefined;
      const code = entry?.subarray(0, -CHECKSUM_BYTES);
      return code && entry?.subarray(-CHECKSUM_BYTES).equals(checksum(source, code)) ? code : undefined;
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
      (packed[name] ?? evaluate<Chunk>(name, wrapChunk))(module, load, `${folder}/${name}`, folder);
      loaded.set(name, module.exports);
    }
    return loaded.get(name);
  }

  function saveCache(): void {
    const missed = compiled.some(({ cachedBytes }) => cachedBytes === 0);
    if (!cache || !(missed || Math.random() < REFRESH_CHANCE)) return;
    try {
      for (const { name, source, script, cachedBytes } of compiled) {
        const code = script.createCachedData();
        if (code.length <= cachedBytes) continue;
        const file = path.join(cache, entryName(name, source));
        fs.writeFileSync(`${file}.${process.pid}`, Buffer.concat([code, checksum(source, code)]));
        fs.renameSync(`${file}.${process.pid}`, file);
      }
    } catch {
      // On a full disk, say. The next start is only slower.
    }
  }

  return { load, saveCache };
}
