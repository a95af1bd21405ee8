// Runs inside the page, so it can use nothing from outside its own body.
// biome-ignore-all lint/performance/useDomNodeTextContent: only rendered text may reach the model.
import type { DomNode, DomWindow } from "./dom.ts";

/** What one document remembers between surveys, so that a control keeps its number. */
export interface Registry {
  numbers: Map<DomNode, number>;
  /** Fields that have held a password, which a page's "show" button turns into plain ones. */
  secret: WeakSet<DomNode>;
}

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

export interface Survey {
  title: string;
  /** Lines of text and controls, in reading order. */
  parts: (string | Control)[];
  /** What shows, as plain HTML for the reader. */
  html: string;
}

/** What a person would see of a document, by its computed styles. New controls are numbered from `next`. */
export function survey({ numbers, secret }: Registry, next: number, wantsHtml: boolean): Survey {
  const window = globalThis as unknown as DomWindow;
  const { document } = window;
  const LONGEST = 5_000_000;
  const UNREAD = /^(script|style|noscript|template|svg|canvas|video|audio|object|iframe|frame|datalist)$/;
  const ROLES = /^(button|link|checkbox|radio|switch|tab|option|combobox|textbox|searchbox|treeitem|menuitem\w*)$/;
  const NATIVE = "a[href], button, input, select, textarea, summary";
  const KEPT = ["id", "role", "itemprop", "itemtype", "href", "alt", "type", "colspan", "rowspan", "start", "class"];
  const parts: (string | Control)[] = [];
  let [line, html, size] = ["", "", 0];

  const tidy = (text?: string | null, most = 200): string => (text ?? "").replace(/\s+/g, " ").trim().slice(0, most);
  const escaped = (text: string): string => text.replace(/[&<"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  function endLine(): void {
    if (/[^\s|]/.test(line))
      parts.push(
        line
          .replace(/^[\s|]*\| /, "")
          .trimEnd()
          .replace(/^ (?! )/, ""),
      );
    line = "";
  }

  function isShown(element: DomNode, style: Record<string, string>): boolean {
    if (style.display === "none" || style.contentVisibility === "hidden") return false;
    if (style.display === "contents" || element === document.body) return true;
    // Sites hide the real box and draw their own, beside its label.
    if (element.matches("input[type=checkbox], input[type=radio]")) return true;
    const box = element.getBoundingClientRect();
    const isOutside = box.right + window.scrollX < 0 || box.bottom + window.scrollY < -2000;
    const isFlat = style.overflow !== "visible" && (box.width <= 1 || box.height <= 1);
    // Sections that fade in as one scrolls to them are waiting, and not hidden.
    const isFaded = style.opacity === "0" && style.transitionDuration === "0s" && style.animationName === "none";
    return !isOutside && !isFlat && !isFaded;
  }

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
      ? options.find(({ selected }) => selected)?.label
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
      (element.checked || attribute("aria-checked") === "true" || attribute("aria-selected") === "true") && "checked",
    ];
    const action = element.form && (attribute("formaction") ?? element.form.getAttribute("action") ?? "");
    const link = typeof element.href === "string" ? element.href : action;
    if (!numbers.has(element)) numbers.set(element, next++);
    return {
      number: numbers.get(element) ?? 0,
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

  function visit(node: DomNode, around: Record<string, string>, inControl: boolean): void {
    if (size > LONGEST) return;
    if (node.nodeType === 3) {
      if (around.visibility !== "visible" || Number.parseFloat(around.fontSize ?? "") < 2) return;
      const text = node.nodeValue ?? "";
      size += text.length;
      if (wantsHtml) html += escaped(text);
      else if (!inControl) line += around.whiteSpace?.startsWith("pre") ? text : text.replace(/\s+/g, " ");
    }
    if (node.nodeType !== 1 || UNREAD.test(node.localName)) return;
    const style = window.getComputedStyle(node);
    if (!isShown(node, style)) return;
    const tag = node.localName;
    size += 20;
    const isLive = !wantsHtml && style.visibility === "visible" && node !== document.body;
    const role = isLive ? roleOf(node, style, inControl || around.cursor === "pointer") : undefined;
    const breaks = role || tag === "br" || !/^(inline|contents|table-cell|ruby)/.test(style.display ?? "");
    if (breaks) endLine();
    if (style.display === "table-cell") line += " | ";
    if (role) parts.push(describe(node, role));
    if (wantsHtml) {
      // All that is left shows, whatever its classes are called.
      const attribute = (name: string, value: string | null): string =>
        value === null
          ? ""
          : ` ${name}="${escaped(name === "class" ? value.replace(/(?<!\S)\S*(hidden|d-none)\S*/g, "") : value)}"`;
      html += `<${tag}${KEPT.map((name) => attribute(name, node.getAttribute(name))).join("")}>`;
    }
    const children = node.assignedNodes?.({ flatten: true }) ?? (node.shadowRoot ?? node).childNodes;
    for (const child of /^(select|textarea)$/.test(tag) ? [] : children) {
      const isFolded = tag === "details" && !node.open && child.localName !== "summary";
      if (wantsHtml || !isFolded) visit(child, style, inControl || (!!role && (node.innerText ?? "").length <= 500));
    }
    if (wantsHtml && tag !== "br") html += `</${tag}>`;
    if (breaks) endLine();
  }

  for (const element of numbers.keys()) if (!element.isConnected) numbers.delete(element);
  visit(document.body ?? document.documentElement, {}, false);
  endLine();
  if (size > LONGEST) parts.push("[The rest of this page is too large to read.]");
  const facts = wantsHtml
    ? [...document.querySelectorAll('meta[property], base, script[type="application/ld+json"]')]
    : [];
  const head = `<title>${escaped(document.title)}</title>${facts.map(({ outerHTML }) => outerHTML).join("")}`;
  return { title: tidy(document.title, 300), parts: wantsHtml ? [] : parts, html: wantsHtml ? head + html : "" };
}
