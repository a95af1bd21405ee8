// These run inside the page, so each can use nothing from outside its own body.
// biome-ignore-all lint/performance/useDomNodeTextContent: only rendered text may reach the model.
import type { DomNode, DomWindow } from "./dom.ts";
import type { Registry } from "./in-page-survey.ts";

export function newRegistry(): Registry {
  const invalid = new Set<DomNode>();
  return { numbers: new Map(), secret: new WeakSet(), invalid, onInvalid: ({ target }) => invalid.add(target) };
}

export function elementOf({ numbers }: Registry, wanted: number): DomNode | undefined {
  return [...numbers].find(([, number]) => number === wanted)?.[0];
}

/** Whether a link loads its address, and is not a button in disguise. */
export function leadsAway(link: DomNode): boolean {
  return /^(?!#|javascript:)./i.test(link.getAttribute("href")?.trim() ?? "") && !link.matches("[onclick]");
}

/** Why a field cannot hold this text as it is, where that is known without typing it. */
export function whyUnfit(element: DomNode, text: string): string | undefined {
  const { document } = globalThis as unknown as DomWindow;
  const { maxLength = -1, type = "" } = element;
  if (element.readOnly) return "It is read-only.";
  const { length } = text.replaceAll("\r\n", "\n");
  if (maxLength >= 0 && length > maxLength && type !== "number")
    return `It takes at most ${maxLength} characters, and the text has ${length}.`;
  if (element.localName !== "input") return;
  const copy = document.createElement("input");
  for (const name of ["type", "min", "max", "step", "multiple"]) {
    const value = element.getAttribute(name);
    if (value !== null) copy.setAttribute(name, value);
  }
  copy.value = text;
  if (copy.value === text) return;
  if (type === "number")
    return "It takes a plain number, with a point for decimals and no separators, such as 1234.50.";
  if (/^(date|time|datetime-local|month|week|color|range)$/.test(type))
    return "It takes the standard form, such as 2030-12-31, 23:59, #ff0000 or a number in its range.";
  return "It takes one line, and would drop line breaks or outer spaces.";
}

/**
 * Replaces a field's text, or gives the reason why not. It takes one step, where key presses would go to whichever
 * frame had grabbed the focus meanwhile. If the page alters the text at once, the old text is put back.
 */
export function fill(element: DomNode, text: string, isSecret: boolean): string | undefined {
  const { document } = globalThis as unknown as DomWindow;
  const tell = (...events: string[]): void => {
    for (const event of events) element.dispatchEvent(new Event(event, { bubbles: true }));
  };
  element.focus();
  if (element.options) {
    const folded = (label = ""): string => label.normalize("NFKC").replace(/\s+/g, " ").trim().toLowerCase();
    const options = [...element.options].filter((option) => !option.matches(":disabled"));
    const option =
      options.find(({ label }) => folded(label) === folded(text)) ?? options.find(({ value }) => value === text);
    if (!option) return `Its options are: ${options.map(({ label }) => label).join(" | ")}`;
    option.selected = true;
    tell("input", "change");
    return option.selected ? undefined : "The page took the choice back.";
  }
  const isPicker = /^(date|time|datetime-local|month|week|color|range)$/.test(element.type ?? "");
  if (!isPicker && element.getRootNode().activeElement !== element)
    return "It does not take the focus. Click it first.";
  if (isSecret) element.style.setProperty("-webkit-text-security", "disc", "important");

  function write(value: string): boolean {
    if (isPicker) {
      // Frameworks watch the element's own property, and ignore an event that follows a change to it.
      Reflect.set(Object.getPrototypeOf(element), "value", value, element);
      tell("input", "change");
      return true;
    }
    if (element.select) element.select();
    else document.execCommand("selectAll");
    if (!document.execCommand(value ? "insertText" : "delete", false, value) && value) return false;
    tell("keyup", "change");
    return true;
  }
  const before = element.value;
  if (!write(text)) return "It takes no text. Click it.";
  const held = element.value;
  if (before === undefined || !element.isConnected || held === text.replace(/\r\n?/g, "\n")) return;
  write(before);
  if (isSecret) return "The page alters what is typed there.";
  return `The page turns the text into ${JSON.stringify(held)}. If that means the same, type it so.`;
}

/** What a field holds in place of the text that it was given, if anything. */
export function heldInstead(element: DomNode, text: string): string | undefined {
  if (!element.isConnected || element.options) return;
  const held = element.value ?? element.innerText ?? "";
  const plain = (value: string): string =>
    element.isContentEditable ? value.replace(/\s+/g, " ").trim() : value.replace(/\r\n?/g, "\n");
  return plain(held) === plain(text) ? undefined : held;
}

/** Scrolls by whole screens or, given none, down until the text changes. Says whether anything moved. */
export async function scroll(area: DomNode | undefined, screens?: number): Promise<boolean> {
  const { document, innerHeight, requestAnimationFrame } = globalThis as unknown as DomWindow;
  const MOST_SCREENS = 30;
  const page = document.scrollingElement ?? document.documentElement;
  const scroller = area ?? page;
  const textOf = (node: DomNode): string =>
    node.nodeValue ?? [...(node.assignedNodes?.() ?? (node.shadowRoot ?? node).childNodes)].map(textOf).join("");
  const before = textOf(scroller);
  const start = scroller.scrollTop;
  if (scroller !== page) scroller.scrollIntoView({ block: "nearest", behavior: "instant" });
  // Screens overlap, since a bar may be fixed over their edge.
  const top = 0.9 * (scroller === page ? innerHeight : scroller.clientHeight) * Math.sign(screens ?? 1);
  for (let left = Math.abs(screens ?? MOST_SCREENS); left > 0; left--) {
    const from = scroller.scrollTop;
    scroller.scrollBy({ top, behavior: "instant" });
    // A frame that is out of sight is not drawn.
    await new Promise((resolve) => {
      requestAnimationFrame(() => setTimeout(resolve, 100));
      setTimeout(resolve, 1000);
    });
    if (scroller.scrollTop === from || (screens === undefined && textOf(scroller) !== before)) break;
  }
  return scroller.scrollTop !== start;
}

export function readStorage(): Record<string, string> {
  return { ...(globalThis as unknown as DomWindow).localStorage };
}

export function writeStorage(items: Record<string, string>): void {
  Object.assign((globalThis as unknown as DomWindow).localStorage, items);
}
