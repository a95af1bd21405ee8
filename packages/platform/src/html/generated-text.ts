// The text that `::before` and `::after` add to an element.
import { type Element, Text } from "domhandler";

const PART = /"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|attr\(\s*([\w-]+)\s*\)/g;
// Anything else is a bullet, a separator or an icon.
const MEANINGFUL = /[\p{L}\p{N}\p{Sc}%+\-−✓-✘☐-☒]/u;
const LONGEST = 200;

/** The value of `content` among a rule's declarations, or "" if what it adds cannot be read as text. */
export function contentIn(declarations: string): string | undefined {
  const value = /(?:^|[;\s])content\s*:((?:"[^"]*"|'[^']*'|[^;"']){1,400})/i.exec(declarations)?.[1];
  // A font of its own draws icons for letters, and what is faded is a tooltip.
  const isUnread = /font-family|opacity\s*:\s*0\s*(;|$)|display\s*:\s*none|visibility\s*:\s*hidden/i.test(declarations);
  return isUnread || (value && /url\(|counters?\(/i.test(value)) ? "" : value;
}

const unescaped = (text: string): string =>
  text.replace(/\\(?:([\da-f]{1,6})\s?|(.))/gi, (_, hex?: string, sign = "") =>
    hex ? String.fromCodePoint(Math.min(Number.parseInt(hex, 16), 0x10ffff)) : sign,
  );

export function addGeneratedText(element: Element, side: "before" | "after", content: string): void {
  const parts = Array.from(content.matchAll(PART), ([, double, single, name]) =>
    name ? (element.attribs[name] ?? "") : unescaped(double ?? single ?? ""),
  );
  const text = parts.join("").slice(0, LONGEST).toWellFormed();
  if (!MEANINGFUL.test(text)) return;
  const node = new Text(text);
  const { children } = element;
  node.parent = element;
  if (side === "before") {
    node.next = children[0] ?? null;
    if (node.next) node.next.prev = node;
    children.unshift(node);
  } else {
    node.prev = children.at(-1) ?? null;
    if (node.prev) node.prev.next = node;
    children.push(node);
  }
}
