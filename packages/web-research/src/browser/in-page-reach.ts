// Runs inside the page, so it can use nothing from outside its own body.
// biome-ignore-all lint/performance/useDomNodeTextContent: only rendered text may reach the model.
import type { DomNode, DomWindow } from "./dom.ts";

export interface Point {
  x: number;
  y: number;
}

/**
 * A point at which the mouse meets the element, which is scrolled into view, or else why a person could not use it.
 * For a frame, `inner` is the point inside it that has to be clear.
 */
export function findPoint(element: DomNode, inner?: Point): Point | string {
  const window = globalThis as unknown as DomWindow;
  const { document } = window;
  const CONTROLS = "a[href], button, input, select, textarea";
  function pathOf(node?: DomNode | null): DomNode[] {
    if (!node) return [];
    const rest = pathOf(node.assignedSlot ?? node.parentNode ?? (node.nodeType === 11 ? node.host : null));
    return node.nodeType === 1 ? [node, ...rest] : rest;
  }
  function hitAt({ x, y }: Point, root: DomNode = document): DomNode | null {
    const hit = root.elementFromPoint(x, y);
    return hit?.shadowRoot && hit.shadowRoot !== root ? (hitAt({ x, y }, hit.shadowRoot) ?? hit) : hit;
  }
  const textOf = (node: DomNode): string =>
    (node.innerText || [...(node.shadowRoot?.querySelectorAll(":not(style, * *)") ?? [])].map(textOf).join(" "))
      .replace(/\s+/g, " ")
      .trim();
  const path = pathOf(element);
  const dialog = [
    ...document.querySelectorAll(":modal, [aria-modal=true], [role=dialog], [role=alertdialog]"),
  ].findLast(
    (node) => node.checkVisibility({ visibilityProperty: true, opacityProperty: true }) && !path.includes(node),
  );

  /** A backdrop has no text, so it is named by the box that goes with it. */
  function covered(cover: DomNode): string {
    const layers = pathOf(cover).filter((node) => !path.includes(node));
    const middle = pathOf(hitAt({ x: window.innerWidth / 2, y: window.innerHeight / 2 })).findLast(
      (node) => !path.includes(node) && /fixed|absolute/.test(window.getComputedStyle(node).position ?? ""),
    );
    const layer = layers.findLast((node) => /fixed|absolute|sticky/.test(window.getComputedStyle(node).position ?? ""));
    const names = [layer, cover, dialog, middle].map(
      (node) => node && (textOf(node) || node.getAttribute("aria-label") || node.getAttribute("title")),
    );
    const name = names.find(Boolean)?.slice(0, 300);
    return `is covered by ${name ? `a box that says ${JSON.stringify(name)}` : `a <${cover.localName}> with no text`}`;
  }

  if (path.some((node) => node.matches("[inert]"))) return dialog ? covered(dialog) : "is in an inert part of the page";
  if (element.matches(":disabled") || path.some((node) => node.matches("[aria-disabled=true]"))) return "is disabled";

  const isTick = element.matches("input[type=checkbox], input[type=radio]");
  const isField =
    element.matches("input, select, textarea") && !/^(submit|button|reset|image)$/.test(`${element.type}`);
  const labels = isField ? [...(element.labels ?? [])] : [];
  function meets(hit: DomNode): boolean {
    const hitPath = pathOf(hit);
    const depth = hitPath.findIndex((node) => node === element || labels.includes(node));
    // A link within a label, or a button within a row, would take the click.
    if (depth >= 0) return !hitPath.slice(0, depth).some((node) => node.matches(CONTROLS));
    // Text in a slot counts as its host's.
    if (hit === element.getRootNode().host && element.querySelector("slot")) return true;
    // Sites draw their own placeholder or arrow over a field.
    const isBeside = isField && !isTick && !!element.parentNode?.contains(hit) && !path.includes(hit);
    return isBeside && hit.getBoundingClientRect().height <= 1.5 * element.getBoundingClientRect().height;
  }

  let cover: DomNode | undefined;
  function isClear(point: Point): boolean {
    const hit = hitAt(point);
    if (hit && meets(hit)) return true;
    if (hit && !path.includes(hit)) cover ??= hit;
    return false;
  }
  function pointsOf(node: DomNode): Point[] {
    return [...node.getClientRects()].flatMap((box) => {
      const left = Math.max(box.x, 0);
      const top = Math.max(box.y, 0);
      const width = Math.min(box.right, window.innerWidth) - left;
      const height = Math.min(box.bottom, window.innerHeight) - top;
      if (width < 2 || height < 2) return [];
      const parts = [0.5, 0.15, 0.85];
      return parts.flatMap((down) => parts.map((across) => ({ x: left + width * across, y: top + height * down })));
    });
  }

  if (inner) {
    const box = element.getBoundingClientRect();
    const { paddingLeft = "", paddingTop = "" } = window.getComputedStyle(element);
    const scale = box.width / element.offsetWidth;
    const x = box.x + scale * (element.clientLeft + Number.parseFloat(paddingLeft) + inner.x);
    const y = box.y + scale * (element.clientTop + Number.parseFloat(paddingTop) + inner.y);
    if (isClear({ x, y })) return { x, y };
  } else {
    // Sites hide the real box of a tick, and a person clicks its label. A fixed bar may cover one part of the screen.
    for (const node of isTick ? [element, ...labels] : [element]) {
      for (const block of ["center", "end", "start"]) {
        node.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
        const point = pointsOf(node).find(isClear);
        if (point) return point;
      }
    }
  }
  cover ??= dialog?.matches(":modal") ? dialog : undefined;
  return cover ? covered(cover) : "is hidden, or takes no clicks";
}
