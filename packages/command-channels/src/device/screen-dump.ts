import { clip } from "@lyra/platform";
import { Parser } from "htmlparser2";

/** One line of the screen's list, and the middle of what it stands for. */
export interface ScreenElement {
  kind: string;
  label: string;
  states: string[];
  x: number;
  y: number;
}

export interface ScreenDump {
  app?: string;
  size?: string;
  elements: ScreenElement[];
  /** It shows Lyra's own page, or another that is served from this phone. */
  showsLyra: boolean;
}

type Node = Record<string, string | undefined>;

const LONGEST_LABEL = 200;

function kindOf(node: Node): string | undefined {
  if (node.password === "true") return "password";
  if (/EditText|AutoComplete/.test(node.class ?? "")) return "field";
  if (node.checkable === "true") return "switch";
  if (node.scrollable === "true") return "list";
  if (node.clickable === "true" || node["long-clickable"] === "true") return "button";
  return undefined;
}

function statesOf(node: Node): string[] {
  const states = ["selected", "focused"].filter((state) => node[state] === "true");
  if (node.checkable === "true") states.unshift(node.checked === "true" ? "on" : "off");
  return node.enabled === "false" ? [...states, "disabled"] : states;
}

function isLyraPage(node: Node): boolean {
  const text = node.text || node["content-desc"] || "";
  if (node.class?.endsWith("WebView")) return /(^|[·|–-] )Lyra($| [·|–-])/.test(text);
  return (
    /url|address|location/i.test(node["resource-id"] ?? "") && /^(https?:\/\/)?(localhost|127\.|\[::1\])/.test(text)
  );
}

/** Reduces uiautomator's XML to what can be read or acted on. A button takes the texts inside it as its label. */
export function parseScreen(xml: string): ScreenDump {
  const screen: ScreenDump = { elements: [], showsLyra: false };
  const fallbacks = new Map<ScreenElement, string>();
  // For each open node, the element that claims the text beneath it.
  const owners: (ScreenElement | undefined)[] = [];

  function visit(node: Node, owner?: ScreenElement): ScreenElement | undefined {
    const [left = 0, top = 0, right = 0, bottom = 0] = node.bounds?.match(/-?\d+/g)?.map(Number) ?? [];
    screen.app ??= node.package;
    screen.size ??= `${right}x${bottom}`;
    screen.showsLyra ||= isLyraPage(node);
    if (owner?.kind === "password" || right <= left || bottom <= top) return owner;
    const kind = kindOf(node);
    const texts = kind === "password" ? [] : [node.text, node["content-desc"]];
    const label = [...new Set(texts.map((text) => text?.replace(/\s+/g, " ").trim()).filter(Boolean))].join(" · ");
    if (!kind && !label) return owner;
    if (!kind && owner && owner.label.length + label.length < LONGEST_LABEL) {
      if (!owner.label.includes(label)) owner.label += owner.label ? ` · ${label}` : label;
      return owner;
    }
    const [x, y] = [(left + right) >> 1, (top + bottom) >> 1];
    const element = { kind: kind ?? "text", label: clip(label, LONGEST_LABEL), states: statesOf(node), x, y };
    screen.elements.push(element);
    fallbacks.set(element, clip(node.hint || node["resource-id"]?.replace(/.*\//, "") || "", LONGEST_LABEL));
    if (!kind) return owner;
    return kind === "list" ? undefined : element;
  }

  const parser = new Parser(
    {
      onopentag: (name, node) => owners.push(name === "node" ? visit(node, owners.at(-1)) : undefined),
      onclosetag: () => owners.pop(),
    },
    { xmlMode: true },
  );
  parser.end(xml);
  for (const [element, name] of fallbacks) if (!element.label && name) element.label = `(${name})`;
  return screen;
}
