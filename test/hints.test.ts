import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { APP_HINTS } from "../apps/android/src/hints.ts";
import { COMMAND_HINTS } from "../packages/runtime/src/command-hints.ts";
import { phone } from "../packages/runtime/test/phone.ts";
import { setHints } from "../packages/tool-schemas/src/index.ts";

test.each([
  ["an embedder", {}, ""],
  ["the CLI", COMMAND_HINTS, " The command is: lyra tools enable read_file"],
  ["the app", APP_HINTS, " The switch is under Tools."],
])("%s gets its own hint", async (_, hints, hint) => {
  setHints(hints);
  onTestFinished(() => setHints({}));
  const lyra = phone().open();
  await lyra.tools.set("read_file", false);
  const { error } = await lyra.call("read_file", { path: "a" });
  expect(error).toBe(`read_file is switched off. Only the user can turn it on.${hint}`);
});

test("no library names a command of the CLI: it calls hint()", () => {
  const cwd = path.join(import.meta.dirname, "..");
  const commands = Object.values(COMMAND_HINTS).flatMap((hint) => String(hint("")).match(/lyra (?!in )[a-z]+/g) ?? []);
  const named = new RegExp(`^(?!\\s*(/?\\*|//)).*\\b(${commands.join("|")}|lyra backup|lyra serve)\\b.*`, "gm");
  const files = fs
    .globSync("packages/*/src/**/*.ts", { cwd })
    .filter((file) => !/\.test\.ts$|command-hints/.test(file));
  const found = files.flatMap((file) => fs.readFileSync(path.join(cwd, file), "utf8").match(named) ?? []);
  expect(found).toEqual([]);
});
