#!/usr/bin/env node
// The bundle's first file. It runs on any Node, since lyra.ts has yet to check the version.
import fs from "node:fs";
import path from "node:path";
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
process.on("exit", loader.saveCache);
loader.load("./start.js");
