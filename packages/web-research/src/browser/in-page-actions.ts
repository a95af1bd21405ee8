// These run inside the page, so each can use nothing from outside its own body.
import type { DomNode, DomWindow } from "./dom.ts";
import type { Registry } from "./in-page-survey.ts";

export function newRegistry(): Registry {
  return { numbers: new Map(), secret: new WeakSet() };
}

export function elementOf({ numbers }: Registry, wanted: number): DomNode | undefined {
  return [...numbers].find(([, number]) => number === wanted)?.[0];
}

/** Says whether the mouse can reach the element. One that is covered is clicked directly, or its cover would be. */
export function aim(element: DomNode): boolean {
  element.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  const { x, y, width, height } = element.getBoundingClientRect();
  const isClear = element.contains(element.getRootNode().elementFromPoint(x + width / 2, y + height / 2));
  if (!isClear) element.click();
  return isClear;
}

/**
 * Replaces a field's text, or gives the reason why not. It takes one step, where key presses would go to whichever
 * frame had grabbed the focus meanwhile.
 */
export function fill(element: DomNode, text: string, isSecret: boolean): string | undefined {
  const { document } = globalThis as unknown as DomWindow;
  const tell = (...events: string[]): void => {
    for (const event of events) element.dispatchEvent(new Event(event, { bubbles: true }));
  };
  if (element.readOnly) return "It is read-only.";
  element.focus();
  if (element.options) {
    const folded = (label = ""): string => label.normalize("NFKC").replace(/\s+/g, " ").trim().toLowerCase();
    const options = [...element.options].filter((option) => !option.matches(":disabled"));
    const option =
      options.find(({ label }) => folded(label) === folded(text)) ?? options.find(({ value }) => value === text);
    if (!option) return `Its options are: ${options.map(({ label }) => label).join(" | ")}`;
    option.selected = true;
    return void tell("input", "change");
  }
  if (/^(date|time|datetime-local|month|week|color|range)$/.test(element.type ?? "")) {
    const before = element.value;
    // Frameworks watch the element's own property, and ignore an event that follows a change to it.
    const set = (value?: string): boolean => Reflect.set(Object.getPrototypeOf(element), "value", value, element);
    set(text);
    if (element.value === text) return void tell("input", "change");
    set(before);
    return "It takes the standard form, such as 2030-12-31, 23:59, #ff0000 or a number in its range.";
  }
  if (element.getRootNode().activeElement !== element) return "It does not take the focus. Click it first.";
  if (isSecret) element.style.setProperty("-webkit-text-security", "disc", "important");
  if (element.select) element.select();
  else document.execCommand("selectAll");
  if (!document.execCommand(text ? "insertText" : "delete", false, text) && text) return "It takes no text. Click it.";
  tell("keyup", "change");
}

export function readStorage(): Record<string, string> {
  return { ...(globalThis as unknown as DomWindow).localStorage };
}

export function writeStorage(items: Record<string, string>): void {
  Object.assign((globalThis as unknown as DomWindow).localStorage, items);
}
