import { type AnyNode, type Element, isTag, type ParentNode } from "domhandler";
import { existsOne } from "domutils";
import { classesOf, words } from "./nodes.ts";
import { compact, REMOVED, styleValue } from "./styles.ts";

const NEVER_SHOWN = words(
  "title desc script style template xml datalist noembed noframes rp rt annotation annotation-xml",
);
const HIDING_CLASSES = words("hidden d-none is-hidden sr-only visually-hidden visuallyhidden screen-reader-text");
const SHOWN_ON_WIDE_SCREENS = /^((sm|md|lg|xl):|d-(sm|md|lg|xl)-)(block|flex|grid|inline|table)/;

// These are matched against declarations as `compact` gives them.
const DISPLAY = /^display:/;
const FLATTENED = /^(?=.*;overflow:hidden;)(?!.*padding).*;(max-)?(height|width):[01](px)?;/;
const FADED = /;(opacity:0(\.0+)?%?|color:transparent|font-size:(0(\.0+)?(r?em|%)?|[01](\.\d+)?(px|pt)));/;

function hasHidingStyle({ attribs, children }: Element): boolean {
  if (!attribs.style) return false;
  const style = compact(attribs.style);
  // Around styled children, fading is a layout trick or the start of an animation.
  const isWrapper = (): boolean => existsOne((inner) => !!(inner.attribs.class || inner.attribs.style), children);
  return REMOVED.test(style) || FLATTENED.test(style) || (FADED.test(style) && !isWrapper());
}

/** A closed list shows its chosen option, which is its first unless another says so. */
function isChosen(option: Element): boolean {
  if ("selected" in option.attribs) return true;
  const isFirst = ({ prev }: AnyNode): boolean => !prev || (!isTag(prev) && !prev.prev);
  const group = option.parent && isTag(option.parent) && option.parent.name === "optgroup" ? option.parent : option;
  return (
    isFirst(option) &&
    isFirst(group) &&
    !existsOne(({ attribs }) => "selected" in attribs, group.parent?.children ?? [])
  );
}

/** No style or script would show it. */
export function isNeverShown(element: Element): boolean {
  const { name, children } = element;
  if (name === "option") return !isChosen(element);
  // A drawing with no words and no picture in it is an icon.
  if (name === "svg") return !existsOne((inner) => inner.name === "text" || inner.name === "image", children);
  return NEVER_SHOWN.has(name);
}

/** Whether a person would not see it. Apply the page's style sheet first. */
export function isHidden(element: Element): boolean {
  const { name, attribs } = element;
  // Pages hide their whole body until a script has run.
  if (name === "html" || name === "body") return false;
  if (isNeverShown(element) || (name === "dialog" && !("open" in attribs))) return true;
  if (("hidden" in attribs && attribs.hidden !== "until-found") || hasHidingStyle(element)) return true;
  if (!attribs.class) return styleValue(element, DISPLAY) === "none";
  const classes = classesOf(element);
  if (classes.some((each) => SHOWN_ON_WIDE_SCREENS.test(each))) return false;
  return styleValue(element, DISPLAY) === "none" || classes.some((each) => HIDING_CLASSES.has(each));
}

/** Takes out, in place, each element that is hidden or `unwanted`. */
export function removeHidden(root: ParentNode, unwanted?: (element: Element) => boolean): void {
  const isGone = (node: AnyNode): boolean => isTag(node) && (isHidden(node) || unwanted?.(node) === true);
  function visit(parent: ParentNode): void {
    if (parent.children.some(isGone)) {
      const kept = parent.children.filter((node) => !isGone(node));
      parent.children = kept;
      for (const [index, node] of kept.entries()) {
        node.prev = kept[index - 1] ?? null;
        node.next = kept[index + 1] ?? null;
      }
    }
    for (const node of parent.children) if (isTag(node)) visit(node);
  }
  visit(root);
}
