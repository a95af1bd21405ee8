// Runs inside the page, so it can use nothing from outside its own body.
// biome-ignore-all lint/performance/useDomNodeTextContent: only rendered text may reach the model.
import type { DomNode, DomWindow } from "./dom.ts";

export interface Control {
  number: number;
  role: string;
  name: string;
  /** Its value, its options, and whether it is ticked. */
  state: string;
  disabled: boolean;
  /** Where its link or its form leads. */
  target?: string;
}

interface ControlReader {
  /** Nothing, for an element that is no control. */
  roleOf(element: DomNode, style: Record<string, string>, inPointer: boolean): string | undefined;
  describe(element: DomNode, role: string): Control;
}

/** Tells a page's controls from its other elements, and describes them. Fields for passwords are added to `secret`. */
export function controlReader(
  secret: WeakSet<DomNode>,
  numberOf: (element: DomNode) => number,
  tidy: (text?: string | null, most?: number) => string,
): ControlReader {
  const { document } = globalThis as unknown as DomWindow;
  const ROLES = /^(button|link|checkbox|radio|switch|tab|option|combobox|textbox|searchbox|treeitem|menuitem\w*)$/;
  const NATIVE = "a[href], button, input, select, textarea, summary";

  function roleOf(element: DomNode, style: Record<string, string>, inPointer: boolean): string | undefined {
    const { localName: tag, type = "" } = element;
    if (tag === "input") {
      const isSecret = type === "password" || /password|one-time-code/.test(element.getAttribute("autocomplete") ?? "");
      if (isSecret) secret.add(element);
      if (secret.has(element)) return "password";
      if (/^(submit|button|reset|image)$/.test(type)) return "button";
      return /^(text|search|email|url|tel|number)$/.test(type) ? "textbox" : type;
    }
    if (tag === "select") return "select";
    if (tag === "textarea" || (element.isContentEditable && element.matches("[contenteditable]"))) return "textbox";
    const role = element.getAttribute("role") ?? "";
    if (ROLES.test(role)) return role;
    if (element.matches(NATIVE)) return tag === "a" ? "link" : "button";
    const looksClickable = (style.cursor === "pointer" && !inPointer) || element.matches("[onclick]");
    return looksClickable && tag !== "label" && !element.querySelector(NATIVE) ? "button" : undefined;
  }

  function describe(element: DomNode, role: string): Control {
    const attribute = (name: string): string | null => element.getAttribute(name);
    const isField = element.matches("input, select, textarea") || element.isContentEditable;
    const labels = [...(element.labels ?? [])].map(({ innerText = "" }) =>
      innerText.replace(element.innerText ?? "", ""),
    );
    const labelledBy = (attribute("aria-labelledby") ?? "")
      .split(" ")
      .map((id) => element.getRootNode().getElementById(id)?.innerText);
    const own = isField ? role === "button" && (element.value || element.type) : element.innerText;
    const picture = element.querySelector("[alt], [aria-label]");
    const hints = ["placeholder", "title", "alt", "name", "id"].map(attribute);
    const names = [
      own || "",
      labels.join(" "),
      attribute("aria-label"),
      labelledBy.join(" "),
      picture?.getAttribute("alt"),
      picture?.getAttribute("aria-label"),
      ...hints,
    ];
    const options = [...(element.options ?? [])];
    const isTick = /^(checkbox|radio)$/.test(role);
    const value = element.options
      ? options
          .filter(({ selected }) => selected)
          .map(({ label }) => label)
          .join(", ")
      : (element.value ?? element.innerText);
    const state = [
      isField &&
        !isTick &&
        role !== "button" &&
        value &&
        (role === "password" ? "filled" : `= ${JSON.stringify(tidy(value, 2000))}`),
      options.length > 0 &&
        `of ${options
          .slice(0, 40)
          .map(({ label }) => tidy(label, 60))
          .join(" | ")}${options.length > 40 ? " | …" : ""}`,
      (element.checked || element.matches("[aria-checked=true], [aria-selected=true], [aria-pressed=true]")) &&
        "checked",
    ];
    const action = element.form && (attribute("formaction") ?? element.form.getAttribute("action") ?? "");
    const link = typeof element.href === "string" ? element.href : action;
    return {
      number: numberOf(element),
      role,
      name: names.map((name) => tidy(name, 500)).find(Boolean) ?? "",
      state: state.filter(Boolean).join(" "),
      disabled: element.matches(":disabled, [aria-disabled=true]"),
      target:
        typeof link === "string" && URL.canParse(link, document.baseURI)
          ? new URL(link, document.baseURI).href
          : undefined,
    };
  }

  return { roleOf, describe };
}
