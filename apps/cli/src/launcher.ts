#!/usr/bin/env node
// The bundle's first file. It runs on any Node, since lyra.ts has yet to check the version.
import fs from "node:fs";
import path from "node:path";
import type * as CacheWriter from "./cache-writer.ts";
import { createChunkLoader } from "./chunk-loader.ts";

/** Cached code is run, so its folder must be one that nobody else can write. */
function cacheFolder(): string | undefined {
  const user = process.getuid?.();
  const folder = path.join(process.env.TMPDIR || "/tmp", `lyra-compiled-${user}-${process.version}`);
  try {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    const { uid, mode } = fs.lstatSync(folder);
    return uid === user && (mode & 0o077) === 0 ? folder : undefined;
  } catch {
    // Without the cache, Lyra only starts more slowly.
    return undefined;
  }
}

const cache = cacheFolder();
const loader = createChunkLoader({ folder: import.meta.dirname, cache, loadOther: require });
// Through the loader, since whatever this file imports is compiled anew at every start.
const writer = (): typeof CacheWriter => loader.load("./cache-writer.js") as typeof CacheWriter;
process.on("exit", () => loader.saveCache((file, entry) => writer().writeCacheEntry(file, entry)));
loader.load("./start.js");
