import fs from "node:fs";
import path from "node:path";
import { ERROR_CODES } from "@lyra/tool-schemas";
import { expect, test } from "vitest";
import { phone } from "../../../packages/runtime/test/phone.ts";
import { FAMILIES } from "../web/text/families.ts";
import { CHINESE as FIRST } from "../web/text/zh/first.ts";
import { CHINESE as LATER } from "../web/text/zh/later.ts";
import { CHINESE } from "../web/text/zh/server.ts";
import { madeWithout, matches, phrases } from "./phrases.ts";

const said = phrases();

test("every phrase of the source has Chinese, and no Chinese is left over", () => {
  const hasLetters = ([phrase]) => /[a-z]/i.test(phrase);
  expect([...said].filter(hasLetters).filter(([phrase]) => !Object.hasOwn(CHINESE, phrase))).toEqual([]);
  const known = [...said.keys(), ...findingNames(), " and ", " or "];
  expect(
    Object.entries(CHINESE)
      .filter(hasLetters)
      .filter(([phrase]) => !known.includes(phrase)),
  ).toEqual([]);
});

test("no phrase has two translations, of which only one would ever be shown", async () => {
  const folder = path.join(import.meta.dirname, "../web/text/zh/server");
  for (const file of fs.readdirSync(folder)) {
    const [table] = Object.values(await import(path.join(folder, file)));
    expect(CHINESE, file).toMatchObject(table);
  }
});

test("a translation shows each value once", () => {
  const places = (text) => Array.from(text.matchAll(/\{(\d?)\}/g), ([, place], at) => Number(place || at + 1)).sort();
  const wrong = Object.entries(CHINESE).filter(([phrase, text]) => `${places(phrase)}` !== `${places(text)}`);
  expect(wrong).toEqual([]);
});

test("every plan is worded", () => {
  const asked = madeWithout("worded", "summary", "risk", "effects").filter(
    // A staged call is worded by the draft, and its type takes only words.
    ({ method }) => method !== "plan",
  );
  // The request itself, a change by hand, which has nothing to run, and an embedder's tool, whose summary is only its name and its arguments.
  expect(asked.map(({ file }) => file)).toEqual([
    "packages/approval-audit/src/approval.ts",
    "packages/approval-audit/src/owner-change.ts",
    "packages/tool-schemas/src/plain-tool.ts",
  ]);
});

function findingNames() {
  const name = /(?:\b(?:attempt|diagnose)\(\s*|\bname(?::| =) |^ {2}\[)"([A-Z][^"]*)"/gm;
  return matches(/\b(Finding|ChannelCheck|PermissionCheck)>/, name);
}

test("every finding has a Chinese name, and is told in words", () => {
  const programs = ["Lyra", "Node", "PDF", "Shell", "PRoot", "Shizuku", "Root", "Termux:API"];
  expect(findingNames()).toContain("Data folder");
  expect(findingNames().filter((name) => !CHINESE[name] && !programs.includes(name))).toEqual([]);
  expect([...madeWithout("", "message", "name", "status"), ...madeWithout("", "message", "state")]).toEqual([]);
});

test("every tool, family, action of the owner's and error code has Chinese", async () => {
  const tools = (await phone().open().catalogue()).map(({ tool }) => tool);
  const names = tools.map(({ name }) => name.replace(/^global_/, ""));
  const actions = matches(/\b(act|audited)\(/, /(?:\{ name: (?="[a-z_]+", plan)|audited\(kernel, )"([a-z_]+)"/g);
  const wanted = [
    ...[...names, ...actions].map((name) => `name of ${name}`),
    ...names.map((name) => `about ${name}`),
    ...tools.map(({ family }) => `family ${family}`),
    ...ERROR_CODES.map((code) => `error ${code}`),
  ];
  const families = Object.entries(FAMILIES).map(([name, phrase]) => [`family ${name}`, phrase]);
  const table = { ...FIRST, ...LATER, ...Object.fromEntries(families) };
  expect(wanted.filter((key) => !table[key])).toEqual([]);
});
