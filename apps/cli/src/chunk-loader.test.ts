import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../../test/scratch.ts";
import { writeCacheEntry } from "./cache-writer.ts";
import { createChunkLoader, PACK, wrapChunk } from "./chunk-loader.ts";

function bundle() {
  const folder = scratch({
    [PACK]: `({"main.js":${wrapChunk('module.exports = () => [require("./word.js").word, require("node:os")]')}})`,
    "word.js": 'module.exports = { word: "旧 one" }',
  });
  const cache = scratch();
  function start(options: { cache?: string } = { cache }) {
    const loader = createChunkLoader({ folder, loadOther: (name) => `Node's ${name}`, ...options });
    const result = (loader.load("./main.js") as () => string[])();
    loader.saveCache(writeCacheEntry);
    return result;
  }
  const entry = () => path.join(cache, fs.readdirSync(cache).find((name) => name.endsWith("word.js"))!);
  return { folder, entry, start };
}

test("a second start runs from the cache, and leaves it as it is", () => {
  const { entry, start } = bundle();
  expect(start()).toEqual(["旧 one", "Node's node:os"]);
  const { ino } = fs.statSync(entry());
  expect(start()).toEqual(["旧 one", "Node's node:os"]);
  expect(fs.statSync(entry()).ino).toBe(ino);
});

test("a chunk runs once", () => {
  const loader = createChunkLoader({ folder: bundle().folder, loadOther: () => {} });
  expect(loader.load("./word.js")).toBe(loader.load("./word.js"));
});

test("cached code is not used for a changed chunk of the same length, which V8 itself would accept", () => {
  const { folder, start } = bundle();
  start();
  fs.writeFileSync(path.join(folder, "word.js"), 'module.exports = { word: "新 two" }');
  expect(start()[0]).toBe("新 two");
});

test.each([0, 40])("an entry that was cut to %i bytes is written again", (length) => {
  const { entry, start } = bundle();
  start();
  fs.truncateSync(entry(), length);
  expect(start()[0]).toBe("旧 one");
  expect(fs.statSync(entry()).size).toBeGreaterThan(length);
});

test("an entry with a zeroed block is not run, and is written again", () => {
  const { entry, start } = bundle();
  start();
  const damaged = fs.readFileSync(entry()).fill(0, 64, 192);
  fs.writeFileSync(entry(), damaged);
  expect(start()[0]).toBe("旧 one");
  expect(fs.readFileSync(entry()).subarray(64, 192)).not.toEqual(damaged.subarray(64, 192));
});

test.each([undefined, "/dev/null/cache"])("it starts with %s as the cache folder", (cache) => {
  expect(bundle().start({ cache })[0]).toBe("旧 one");
});
