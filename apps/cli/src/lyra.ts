#!/usr/bin/env node
// Imports nothing before the version check, so that an old Node gets a message and not a syntax error.
const OLDEST_NODE = [22, 19] as const;

/** Cached code is run, so its folder must be one that nobody else can write. */
function cacheCompiledCode(): void {
  const fs = process.getBuiltinModule("node:fs");
  const user = process.getuid?.();
  const folder = `${process.env.TMPDIR || "/tmp"}/lyra-compiled-${user}`;
  try {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    const { uid, mode } = fs.lstatSync(folder);
    if (uid === user && (mode & 0o077) === 0) process.getBuiltinModule("node:module").enableCompileCache(folder);
  } catch {
    // Without the cache, Lyra only starts more slowly.
  }
}

const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
if ((major - OLDEST_NODE[0] || minor - OLDEST_NODE[1]) < 0) {
  const next = process.platform === "android" ? 'Run "pkg upgrade nodejs-lts".' : "Get it from https://nodejs.org.";
  process.stderr.write(`Lyra needs Node ${OLDEST_NODE.join(".")} or later, and this is ${process.version}. ${next}\n`);
  process.exitCode = 1;
} else {
  cacheCompiledCode();
  import("./main.ts").then(({ main }) => main(process.argv.slice(2)));
}
