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
  saveCache(): void;
}

interface Chunk {
  module: { exports: unknown };
  source: Buffer;
  script: Script;
  /** The size of the cached code that V8 took. */
  cachedBytes: number;
}

/**
 * Loads the bundle with V8's code cache. Node's own compile cache is filled before a file runs, and so lacks every
 * function in it. This one is filled afterwards, which takes a third off a start.
 */
export function createChunkLoader({ folder, cache, loadOther }: ChunkLoaderOptions): ChunkLoader {
  const chunks = new Map<string, Chunk>();

  /** An entry is the code and then the source that it came from, so one that is stale or cut short is never used. */
  function cachedCode(name: string, source: Buffer): Buffer | undefined {
    try {
      const entry = cache ? fs.readFileSync(path.join(cache, name)) : undefined;
      return entry?.subarray(-source.length).equals(source) ? entry.subarray(0, -source.length) : undefined;
    } catch {
      return undefined;
    }
  }

  function load(name: string): unknown {
    if (!/^\.\/[^/]+\.js$/.test(name)) return loadOther(name);
    const known = chunks.get(name);
    if (known) return known.module.exports;
    const filename = path.join(folder, name);
    const source = fs.readFileSync(filename);
    const cachedData = cachedCode(name, source);
    const wrapped = `(function(module,require,__filename,__dirname){${source}\n})`;
    const script = new Script(wrapped, { filename, cachedData });
    const module = { exports: {} };
    const cachedBytes = cachedData && !script.cachedDataRejected ? cachedData.length : 0;
    script.runInThisContext()(module, load, filename, folder);
    chunks.set(name, { module, source, script, cachedBytes });
    return module.exports;
  }

  function saveCache(): void {
    const missed = [...chunks.values()].some(({ cachedBytes }) => cachedBytes === 0);
    if (!cache || !(missed || Math.random() < REFRESH_CHANCE)) return;
    try {
      for (const [name, { source, script, cachedBytes }] of chunks) {
        const code = script.createCachedData();
        if (code.length <= cachedBytes) continue;
        const file = path.join(cache, name);
        fs.writeFileSync(`${file}.${process.pid}`, Buffer.concat([code, source]));
        fs.renameSync(`${file}.${process.pid}`, file);
      }
    } catch {
      // On a full disk, say. The next start is only slower.
    }
  }

  return { load, saveCache };
}
