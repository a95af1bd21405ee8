import { type AnyNode, type Element, isTag, isText } from "domhandler";
import { findAll, textContent } from "domutils";
import { checkBox, inFont, link, type Marks, marked, mathml, oneLine, pictureMark } from "../markdown/index.ts";
import { collapse, EMBEDDED } from "./nodes.ts";
import { marksOf, styleValue, symbolFontOf } from "./styles.ts";

// A picture with no description and a side up to this, in pixels, is an icon, a spacer or a tracker.
const LARGEST_ICON = 32;
const EMPHASIS = new Map([
  ["b", "**"],
  ["strong", "**"],
  ["i", "*"],
  ["em", "*"],
]);

export interface InlineOptions {
  /** Gives only the words, and the marks that change what they say. */
  isPlain?: boolean;
  /** Where an address leads, if anywhere. Without this, only whole addresses are given. */
  resolve?(address: string): string | undefined;
  /** The mark for a picture, if it is not to be a bare `[Picture: …]`. */
  picture?(source: string, description: string, element: Element): string;
}

/** The options, and what the elements around a node have set. */
export interface InlineContext extends InlineOptions {
  font?: string;
  /** Those of the blocks around it. */
  marks?: Marks;
}

function isTiny(element: Element): boolean {
  return [/^width:/, /^height:/].some((property, at) => {
    const side = styleValue(element, property) ?? element.attribs[at ? "height" : "width"] ?? "";
    return /^[\d.]+(px)?$/.test(side) && Number.parseFloat(side) <= LARGEST_ICON;
  });
}

function picture(element: Element, context: InlineContext): string {
  const { alt = "", src, href, "xlink:href": linked, "data-src": late } = element.attribs;
  const source = late ?? src ?? href ?? linked ?? "";
  if (!alt.trim() && (!source || isTiny(element))) return "";
  return context.picture?.(source, alt, element) ?? pictureMark(alt);
}

function field(element: Element): string {
  const { name, attribs } = element;
  const type = attribs.type?.toLowerCase() ?? "";
  if (type === "checkbox" || type === "radio") return checkBox("checked" in attribs);
  if (/^(hidden|password|submit|reset|button|image|file)$/.test(type)) return "";
  const options = name === "select" ? findAll((inner) => inner.name === "option", element.children) : [];
  const value = oneLine(
    name === "input"
      ? (attribs.value ?? "")
      : name === "select"
        ? options.map(textContent).join(", ")
        : textContent(element),
  );
  return value && `[Field: ${value}]`;
}

/** The mark for what is no text, or nothing for any other element. */
function standIn(element: Element, context: InlineContext): string | undefined {
  const { name, attribs } = element;
  if (name === "img" || name === "image") return context.isPlain ? "" : picture(element, context);
  if (name === "input" || name === "select" || name === "textarea") return context.isPlain ? "" : field(element);
  if ((name === "progress" || name === "meter") && attribs.value)
    return context.isPlain ? "" : `[Gauge: ${oneLine(attribs.value)} of ${oneLine(attribs.max ?? "1")}]`;
  if (name !== "svg" && !EMBEDDED.has(name)) return undefined;
  if (context.isPlain || isTiny(element)) return "";
  if (name !== "svg")
    return linkTo(`[${EMBEDDED.get(name)}]`, attribs.src ?? attribs.data, context).replace(/^\[(\[\w+\])\]/, "$1");
  const parts = findAll((inner) => inner.name === "text" || inner.name === "image", element.children);
  const labels = parts.map((part) => oneLine(textContent(part))).filter(Boolean);
  const pictures = parts.map((part) => (part.name === "image" ? picture(part, context) : ""));
  return pictures.join("") + (labels.length > 0 ? `[Drawing: ${labels.join("; ")}]` : "");
}

function equation(node: AnyNode): string {
  if (!isTag(node)) return isText(node) ? oneLine(node.data) : "";
  const parts = node.children.filter((child) => isTag(child) || textContent(child).trim());
  return mathml(node.name.replace(/^.*:/, ""), node.attribs, parts.map(equation));
}

export function linkTo(text: string, address = "#", { resolve }: InlineContext): string {
  // A link within the page leads nowhere new.
  return address.startsWith("#") ? text : link(text, resolve ? resolve(address) : address.trim());
}

export function inline(node: AnyNode, around: InlineContext): string {
  if (isText(node)) return collapse(around.font ? inFont(node.data, around.font) : node.data);
  if (!isTag(node)) return "";
  const { name, attribs } = node;
  if (name === "br") return "\n";
  if (name === "math" || name.endsWith(":math")) return attribs.alttext ? `$${attribs.alttext}$` : equation(node);
  const mark = standIn(node, around);
  if (mark !== undefined) return mark && ` ${mark} `;
  const isCode = name === "code" || name === "kbd" || name === "tt";
  const font = symbolFontOf(node) ?? around.font;
  const context = isCode || font !== around.font ? { ...around, font, isPlain: isCode || around.isPlain } : around;
  let text = "";
  for (const child of node.children) text += inline(child, context);
  const core = text.trim();
  if (!core) return text;
  // A lone sign is the handle for linking to a heading.
  if (name === "a" && attribs.href?.includes("#") && /^[#¶§🔗\u200b]$/u.test(core)) return "";
  const emphasis = core.includes("\n") ? undefined : EMPHASIS.get(name);
  if (!around.isPlain && (name === "a" || isCode || emphasis)) {
    const code = core.includes("`") ? `\`\` ${core} \`\`` : `\`${core}\``;
    const written = emphasis
      ? emphasis + core + emphasis
      : isCode
        ? code
        : linkTo(collapse(core), attribs.href, around);
    text = text.replace(core, () => written);
  }
  const marks = marksOf(node);
  return marks ? marked(text, marks) : text;
}
