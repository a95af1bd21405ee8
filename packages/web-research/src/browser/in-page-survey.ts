// Runs inside the page, so it can use nothing from outside its own body.
// biome-ignore-all lint/performance/useDomNodeTextContent: only rendered text may reach the model.
import type { DomNode, DomWindow } from "./dom.ts";
import type { colourReader } from "./in-page-colours.ts";
import type { Control, controlReader } from "./in-page-controls.ts";
import type { structureReader } from "./in-page-structure.ts";

/** Sent into the page beside the survey, which cannot import them there. */
export interface Readers {
  colourReader: typeof colourReader;
  controlReader: typeof controlReader;
  structureReader: typeof structureReader;
}

/** What one document remembers between surveys, so that a control keeps its number. */
export interface Registry {
  numbers: Map<DomNode, number>;
  /** Fields that have held a password, which a page's "show" button turns into plain ones. */
  secret: WeakSet<DomNode>;
  /** Fields that failed the browser's validation during the last step, and the listener that collects them. */
  invalid: Set<DomNode>;
  onInvalid(event: { target: DomNode }): void;
}

export interface Survey {
  title: string;
  /** Lines of text and controls, in reading order. */
  parts: (string | Control)[];
  /** What shows, as plain HTML for the reader. */
  html: string;
  /** The document can be scrolled further down. */
  goesOn: boolean;
  /** The text of a modal dialog that is open. */
  dialog?: string;
}

/** What the elements around a node have set. */
interface Inherited {
  inControl: boolean;
  marks: string;
  ground: string;
}

/** What a person would see of a document, by its computed styles. New controls are numbered from `next`. */
export function survey(
  { numbers, secret }: Registry,
  readers: Readers,
  next: number,
  wantsHtml: boolean,
  isFrame: boolean,
): Survey {
  const window = globalThis as unknown as DomWindow;
  const { document } = window;
  const LONGEST = 5_000_000;
  const LEAST_SCROLL = 8;
  const UNREAD = /^(script|style|noscript|template|iframe|frame|datalist)$/;
  const ONLY_MARKED = /^(svg|canvas|video|audio|object|embed|progress|meter)$/;
  const KEPT = ["id", "role", "itemprop", "itemtype", "href", "alt", "type", "colspan", "rowspan", "start", "class"];
  KEPT.push("src", "width", "height", "reversed", "datetime", "linethickness", "notation");
  const parts: (string | Control)[] = [];
  let [line, html, size] = ["", "", 0];
  /** The text of the control that is being passed. */
  let label = "";
  let dialog: string | undefined;
  /** In a table's cell that holds one short value, blocks start no line: the value would lose its column. */
  let inValue = false;

  const tidy = (text?: string | null, most = 200): string => (text ?? "").replace(/\s+/g, " ").trim().slice(0, most);
  const escaped = (text: string): string => text.replace(/[&<"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  /** Text that page-marks.ts is to write out, with a word for how. */
  const tagged = (how: string, text: string): string => `\ufdd0${how}\ufdd1${text}\ufdd2`;
  function numberOf(element: DomNode): number {
    if (!numbers.has(element)) numbers.set(element, next++);
    return numbers.get(element) ?? 0;
  }
  const { blendingColour, groundOf } = readers.colourReader();
  const { roleOf, describe } = readers.controlReader(secret, numberOf, tidy);
  const { startOf, endOf } = readers.structureReader(tagged, tidy);

  function endLine(): void {
    if (/[^\s|]/.test(line))
      parts.push(
        line
          .replace(/^\s*\| /, "")
          .trimEnd()
          .replace(/^ (?! )/, ""),
      );
    line = "";
  }

  function isShown(element: DomNode, style: Record<string, string>): boolean {
    // Sites hide the real box and draw their own, beside its label.
    if (element.matches("input[type=checkbox], input[type=radio]"))
      return style.display !== "none" || [...(element.labels ?? [])].some((one) => one.checkVisibility({}));
    if (style.display === "none" || style.contentVisibility === "hidden") return false;
    if (style.display === "contents" || element === document.body) return true;
    const box = element.getBoundingClientRect();
    const isOutside = box.right + window.scrollX < 0 || box.bottom + window.scrollY < -2000;
    const isFlat = style.overflow !== "visible" && (box.width <= 1 || box.height <= 1);
    // Sections that fade in as one scrolls to them are waiting, and not hidden.
    const isFaded = style.opacity === "0" && style.transitionDuration === "0s" && style.animationName === "none";
    return !isOutside && !isFlat && !isFaded;
  }

  const roomBelow = (area: DomNode): number => area.scrollHeight - area.clientHeight - area.scrollTop;

  /** Lists an area that has a scroll bar of its own. It may load or draw its rows only as they come into view. */
  function addScrollable(area: DomNode, name: string): void {
    if (area.scrollHeight - area.clientHeight < LEAST_SCROLL) return;
    endLine();
    const sides = [area.scrollTop >= LEAST_SCROLL && "above", roomBelow(area) >= LEAST_SCROLL && "below"];
    const state = sides.some(Boolean) ? `more ${sides.filter(Boolean).join(" and ")}` : "";
    parts.push({ number: numberOf(area), role: "scrollable", name, state, disabled: false });
  }

  /** What an element does to its text: `s` strikes it out, `^` raises it and `_` lowers it. */
  function marksOf({ localName: tag }: DomNode, style: Record<string, string>): string {
    const shift = /^(sup|sub)$/.test(tag)
      ? tag
      : style.display?.startsWith("inline")
        ? style.verticalAlign?.slice(0, 3)
        : "";
    return (
      (style.textDecorationLine?.includes("line-through") ? "s" : "") +
      (shift === "sup" ? "^" : shift === "sub" ? "_" : "")
    );
  }

  /** What the reader cannot tell from the source: the styles that change what text says, and the state of a field. */
  function stateOf(element: DomNode, style: Record<string, string>): string {
    const marks = marksOf(element, style);
    const styles = [
      (marks.includes("s") || element.matches("s, del, strike")) && `text-decoration:${style.textDecorationLine}`,
      /[_^]/.test(marks) && `vertical-align:${marks.includes("^") ? "super" : "sub"}`,
      style.display === "list-item" && `list-style-type:${style.listStyleType}`,
    ].filter(Boolean);
    const isShown = element.matches("li[value], input:not([type=password])");
    const value = isShown ? ` value="${escaped(`${element.value}`)}"` : "";
    return `${styles.length > 0 ? ` style="${escaped(styles.join(";"))}"` : ""}${value}${element.checked ? " checked" : ""}`;
  }

  /** What a style sheet writes before or after an element. Without a letter, a digit or a sign it is an ornament. */
  function generatedText(element: DomNode, side: string, around: Record<string, string>): string {
    const style = window.getComputedStyle(element, side);
    const quoted = /^"(.*)"$/s.exec(style.content ?? "")?.[1];
    if (!quoted || /(?<!\\)"/.test(quoted)) return "";
    const isUnread = style.display === "none" || style.visibility !== "visible" || style.opacity === "0";
    const text = quoted.replace(/\\a ?/g, " ").replace(/\\(.)/g, "$1");
    // A font of its own draws icons for letters.
    return !isUnread && style.fontFamily === around.fontFamily && /[\p{L}\p{N}\p{Sc}%+\-−✓-✘☐-☒]/u.test(text)
      ? text
      : "";
  }

  /** Plain HTML for what has only a mark, such as a video or a chart. An icon has none. */
  function standIn(element: DomNode): string {
    const tag = element.localName;
    if (/^(progress|meter)$/.test(tag)) return element.outerHTML;
    const labels = [...element.querySelectorAll("text")].map(
      (text) => `<text>${escaped(tidy(text.textContent))}</text>`,
    );
    if (tag === "svg") return labels.length > 0 ? `<svg>${labels.slice(0, 200).join("")}</svg>` : "";
    const { width, height } = element.getBoundingClientRect();
    return Math.min(width, height) > 32 ? `<${tag}></${tag}>` : "";
  }

  function addText(
    text: string,
    parent: DomNode | null,
    around: Record<string, string>,
    { inControl, marks, ground }: Inherited,
  ): void {
    if (!text || around.visibility !== "visible" || Number.parseFloat(around.fontSize ?? "") < 2) return;
    size += text.length;
    const colour = text.trim() && blendingColour(parent, around, ground);
    if (wantsHtml) {
      html += colour ? `<span style="color:#${colour};background:#${colour}">${escaped(text)}</span>` : escaped(text);
      return;
    }
    const plain = (around.whiteSpace?.startsWith("pre") ? text : text.replace(/\s+/g, " ")).replace(
      /[\ufdd0-\ufdd2]/g,
      "",
    );
    const font = /^"?(symbol|webdings|wingdings( \d)?)\b/i.exec(around.fontFamily ?? "")?.[1] ?? "";
    const shown = (marks || font || colour) && plain.trim() ? tagged(`${marks}:${font}:${colour}`, plain) : plain;
    if (inControl) label += shown;
    else line += shown;
  }

  function visit(node: DomNode, around: Record<string, string>, inherited: Inherited): void {
    if (size > LONGEST) return;
    const { inControl } = inherited;
    if (node.nodeType === 3) addText(node.nodeValue ?? "", node.parentNode, around, inherited);
    if (node.nodeType !== 1 || UNREAD.test(node.localName)) return;
    const style = window.getComputedStyle(node);
    if (!isShown(node, style)) return;
    const tag = node.localName;
    size += 20;
    if (ONLY_MARKED.test(tag)) {
      const mark = style.visibility === "visible" && !inControl ? standIn(node) : "";
      if (wantsHtml) html += mark;
      else if (mark) line += ` ${tagged("html", mark)} `;
      return;
    }
    if (tag === "math" && !wantsHtml) {
      if (!inControl) line += tagged("html", node.outerHTML);
      return;
    }
    const isLive = !wantsHtml && style.visibility === "visible" && node !== document.body;
    const role = isLive ? roleOf(node, style, inControl || around.cursor === "pointer") : undefined;
    const isBlock = tag === "br" || !/^(inline|contents|table-cell|ruby)/.test(style.display ?? "");
    const breaks = role || (isBlock && !inValue);
    const part = (): void => {
      if (breaks) endLine();
      else if (isBlock && /[^ ]$/.test(line)) line += " ";
    };
    part();
    if (isLive && node.matches(":modal, [aria-modal=true]") && style.opacity !== "0")
      dialog = tidy(node.innerText, 300);
    // The body's overflow is the page's, unless the root has its own.
    const isPage = node === document.body && window.getComputedStyle(document.documentElement).overflowY === "visible";
    if (!wantsHtml && !role && !isPage && style.visibility === "visible" && /auto|scroll/.test(style.overflowY ?? ""))
      addScrollable(node, tidy(node.getAttribute("aria-label") ?? node.getAttribute("id")));
    if (!wantsHtml && !inControl) line += startOf(node, style);
    const control = role ? describe(node, role) : undefined;
    if (control) parts.push(control);
    if (!inControl) label = "";
    else if (role || isBlock) label += " ";
    const labelStart = label.length;
    if (wantsHtml) {
      // All that is left shows, whatever its classes are called.
      const attribute = (name: string, value: string | null): string =>
        value === null
          ? ""
          : ` ${name}="${escaped(name === "class" ? value.replace(/(?<!\S)\S*(hidden|d-none)\S*/g, "") : name === "src" ? value.slice(0, 1000) : value)}"`;
      html += `<${tag}${KEPT.map((name) => attribute(name, node.getAttribute(name))).join("")}${stateOf(node, style)}>`;
      const chosen = [...(node.options ?? [])].filter(({ selected }) => selected).map((option) => option.label);
      if (tag === "select") html += `<option>${escaped(chosen.join(", "))}</option>`;
      if (tag === "textarea") html += escaped(node.value ?? "");
    }
    const own = {
      inControl: inControl || (!!role && (node.innerText ?? "").length <= 500),
      marks: inherited.marks + marksOf(node, style),
      ground: groundOf(style, inherited.ground),
    };
    const wasInValue = inValue;
    if (style.display === "table-cell" && !wantsHtml)
      inValue = !!node.childElementCount && !node.querySelector("table") && tidy(node.innerText, 201).length <= 200;
    addText(generatedText(node, "::before", style), node, style, own);
    const children = node.assignedNodes?.({ flatten: true }) ?? (node.shadowRoot ?? node).childNodes;
    for (const child of /^(select|textarea)$/.test(tag) ? [] : children) {
      const isFolded = tag === "details" && !node.open && child.localName !== "summary";
      if (wantsHtml || !isFolded) visit(child, style, own);
    }
    addText(generatedText(node, "::after", style), node, style, own);
    inValue = wasInValue;
    // A link's name is its text, in which an old price may be struck out.
    if (control && !node.isContentEditable && label.includes("\ufdd0", labelStart))
      control.name = tidy(label.slice(labelStart), 600);
    if (!wantsHtml && !inControl) line += endOf(node, line);
    if (wantsHtml && tag !== "br") html += `</${tag}>`;
    part();
  }

  for (const element of numbers.keys()) if (!element.isConnected) numbers.delete(element);
  const root = window.getComputedStyle(document.documentElement);
  // A frame shows what is behind it.
  const ground = groundOf(root, isFrame || root.colorScheme === "dark" ? "" : "rgb(255, 255, 255)");
  visit(document.body ?? document.documentElement, {}, { inControl: false, marks: "", ground });
  endLine();
  const page = document.scrollingElement ?? document.documentElement;
  if (isFrame && !wantsHtml) addScrollable(page, "frame");
  if (size > LONGEST) parts.push("[The rest of this page is too large to read.]");
  const facts = wantsHtml
    ? [...document.querySelectorAll('meta[property], base, script[type="application/ld+json"]')]
    : [];
  const head = `<title>${escaped(document.title)}</title>${facts.map(({ outerHTML }) => outerHTML).join("")}`;
  return {
    title: tidy(document.title, 300),
    parts: wantsHtml ? [] : parts,
    html: wantsHtml ? head + html : "",
    goesOn: roomBelow(page) >= LEAST_SCROLL,
    dialog,
  };
}
