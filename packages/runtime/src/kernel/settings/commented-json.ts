import { type ArrayNode, evaluate, type ObjectNode, parse, type ValueNode } from "@humanwhocodes/momoa";
import { isObject } from "@lyra/platform";

const OPTIONS = { mode: "jsonc", allowTrailingCommas: true, tokens: true } as const;
/** Marks where a value was taken out. JSON cannot hold it. */
const GONE = "\0";

/** Reads JSON with comments and trailing commas. Its error has a `line` and a `column`. */
export function parseCommented(text: string): unknown {
  return evaluate(parse(text, OPTIONS));
}

/** Makes `text` hold `value` by changing only what differs. A comment goes only with the value that it stands inside. */
export function rewriteCommented(text: string, value: unknown): string {
  const { body, tokens = [] } = parse(text, OPTIONS);
  const commas = new Set(tokens.filter(({ type }) => type === "Comma").map(({ loc }) => loc.start.offset));
  const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const fresh = (next: unknown, indent: string): string =>
    JSON.stringify(next, null, unit).replaceAll("\n", lineEnd + indent);
  const holds = (node: ValueNode, next: unknown): boolean => JSON.stringify(evaluate(node)) === JSON.stringify(next);
  const gap = (from: number, to: number): string =>
    text.slice(from, to).replace(/,/g, (comma, at: number) => (commas.has(from + at) ? "" : comma));

  /** What each old part becomes, with `undefined` for one that goes, and then the new parts. */
  function partsOf(node: ValueNode, next: unknown, indent: string): (string | undefined)[] | undefined {
    if (node.type === "Array" && Array.isArray(next)) {
      const rest = [...next];
      const old = node.elements.map(({ value }) =>
        rest.length && holds(value, rest[0]) ? render(value, rest.shift(), indent) : undefined,
      );
      return [...old, ...rest.map((item) => fresh(item, indent))];
    }
    if (node.type !== "Object" || !isObject(next)) return undefined;
    const names = node.members.map(({ name }) => (name.type === "String" ? name.value : name.name));
    const old = node.members.map(({ loc, value }, index) => {
      const name = names[index] ?? "";
      if (!Object.hasOwn(next, name)) return undefined;
      return text.slice(loc.start.offset, value.loc.start.offset) + render(value, next[name], indent);
    });
    const added = Object.keys(next).filter((name) => !names.includes(name));
    return [...old, ...added.map((name) => `${JSON.stringify(name)}: ${fresh(next[name], indent)}`)];
  }

  function render(node: ValueNode, next: unknown, indent: string): string {
    const [start, end] = [node.loc.start.offset, node.loc.end.offset];
    if (holds(node, next)) return text.slice(start, end);
    const parts = partsOf(node, next, indent + unit);
    if (!parts) return fresh(next, indent);
    const container = node as ObjectNode | ArrayNode;
    const children = container.type === "Object" ? container.members : container.elements;
    const last = parts.findLastIndex((part) => part !== undefined);
    const listed = parts.map((part, index) => (part === undefined ? GONE : index < last ? `${part},` : part));
    let [written, at] = [text.charAt(start), start + 1];
    for (const { loc } of children) {
      written += gap(at, loc.start.offset) + listed.shift();
      at = loc.end.offset;
    }
    written += gap(at, end - 1);
    // New parts go on lines of their own, after any comment on the last old one.
    if (listed.length) written = [written.trimEnd(), ...listed.map((part) => unit + part), ""].join(lineEnd + indent);
    return written + text.charAt(end - 1);
  }

  // Through JSON first, which leaves out what is undefined.
  const changed = render(body, JSON.parse(JSON.stringify(value)), "");
  const tidy = changed.replace(new RegExp(`\r?\n[ \t]*${GONE}[ \t]*(?=\r?\n)|${GONE} ?`, "g"), "");
  return text.slice(0, body.loc.start.offset) + tidy + text.slice(body.loc.end.offset);
}
