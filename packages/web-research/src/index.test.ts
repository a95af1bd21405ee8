import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";

test("importing the package and making its tools loads no library but zod", () => {
  const script = `
    import { registerHooks } from "node:module";
    const loaded = new Set();
    registerHooks({ load: (url, context, next) => (loaded.add(/.*node_modules\\/([^/]+)/.exec(url)?.[1]), next(url, context)) });
    (await import("./index.ts")).createWebTools();
    console.log([...loaded].filter(Boolean).join());`;
  const flags = ["--conditions=lyra-source", "--no-warnings", "--input-type=module", "-e", script];
  expect(execFileSync(process.execPath, flags, { cwd: import.meta.dirname, encoding: "utf8" })).toBe("zod\n");
});
