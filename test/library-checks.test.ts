import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { bundleFaults, declarationFaults } from "../scripts/library-checks.ts";
import { scratch } from "./scratch.ts";

const manifest = {
  name: "@lyra/notes",
  exports: { ".": { "lyra-source": "./src/index.ts", types: "./dist/index.d.ts" } },
  dependencies: { "@scope/listed": "1" },
};

test("a bundle may import Node and its dependencies, and may inline only the project's own code", () => {
  const faults = (input, ...imports) =>
    bundleFaults(manifest, {
      outputs: { "a.js": { inputs: { [input]: {} }, imports: imports.map((path) => ({ path, external: true })) } },
    });
  expect(faults("../platform/src/zip.ts", "node:fs", "@scope/listed/deep")).toEqual([]);
  expect(faults("src/a.ts", "yazl", "yazl/deep")).toEqual([expect.stringContaining("imports yazl.")]);
  expect(faults("../../node_modules/yazl/index.js")).toEqual([expect.stringContaining("would inline")]);
});

test("only the declarations that an entry point reaches must do without the private package", () => {
  const folder = scratch();
  const put = (name, text) => fs.writeFileSync(path.join(folder, "dist", name), text);
  fs.mkdirSync(path.join(folder, "dist"));
  put("index.d.ts", '/** Not from "@lyra/platform". */\nexport * from "./a.ts";');
  put("a.d.ts", 'import type { A } from "@scope/listed";\nimport "./index.ts";');
  put("b.d.ts", 'export declare const b: import("@lyra/platform/termux").B;');
  expect(declarationFaults(manifest, folder)).toEqual([]);
  put("a.d.ts", 'export { b } from "./b.ts";');
  expect(declarationFaults(manifest, folder)).toEqual([expect.stringMatching(/b\.d\.ts .* names @lyra\/platform/)]);
});
