// Reads from the source what the server can say to a person.
import fs from "node:fs";
import path from "node:path";
import { parseAst } from "vitest/node";

const ROOT = path.join(import.meta.dirname, "../../..");

function* nodesOf(node, parent = undefined) {
  if (typeof node !== "object" || node === null) return;
  if (node.type) yield [node, parent];
  for (const child of Object.values(node)) yield* nodesOf(child, node.type ? node : parent);
}

const SOURCES = fs
  .globSync(["packages/*/src/**/*.ts", "apps/android/src/**/*.ts"], { cwd: ROOT })
  .filter((file) => !file.endsWith(".test.ts"))
  .sort()
  .map((file) => ({ file, text: fs.readFileSync(path.join(ROOT, file), "utf8") }));

/** Each node, with its parent and file, of the source files that hold all of `words`. */
function* sourceWith(...words) {
  for (const { file, text } of SOURCES.filter(({ text }) => words.every((word) => text.includes(word))))
    for (const [node, parent] of nodesOf(parseAst(text, { lang: "ts" }))) yield { node, parent, file, text };
}

/** The first group of each match of `pattern`, in the source files that match `where`. */
export const matches = (where, pattern) =>
  SOURCES.flatMap(({ text }) => (where.test(text) ? Array.from(text.matchAll(pattern), ([, found]) => found) : []));

/** Every phrase tagged with `say`, and the first file that has it. */
export function phrases() {
  const found = new Map();
  for (const { node, file } of sourceWith("say`")) {
    if (node.type !== "TaggedTemplateExpression" || node.tag.name !== "say") continue;
    const phrase = node.quasi.quasis.map(({ value }) => value.cooked).join("{}");
    if (!found.has(phrase)) found.set(phrase, file);
  }
  return found;
}

/** The objects with all of `keys` that are not made by `maker`, each as its file and its source. */
export function madeWithout(maker, ...keys) {
  return [...sourceWith(...keys)].flatMap(({ node, parent, file, text }) => {
    const has = (key) => node.properties.some((property) => property.key?.name === key);
    if (node.type !== "ObjectExpression" || !keys.every(has) || parent.callee?.name === maker) return [];
    return { file, method: parent.callee?.property?.name, source: text.slice(node.start, node.end) };
  });
}
