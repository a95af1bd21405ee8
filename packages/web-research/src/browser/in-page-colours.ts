// Runs inside the page, so it can use nothing from outside its own body.
import type { Box, DomNode, DomWindow } from "./dom.ts";

interface Painted {
  node: DomNode;
  box: Box;
  /** It has more than a plain background. */
  isPicture: boolean;
}

interface ColourReader {
  /** The colour of an element's text, in hex, if it cannot be told from what is behind it. */
  blendingColour(element: DomNode | null, style: Record<string, string>, ground: string): string;
  /** The colour behind an element's content, or "" if that is a picture. */
  groundOf(style: Record<string, string>, around: string): string;
}

/** For one survey, since it keeps where things were painted. */
export function colourReader(): ColourReader {
  const window = globalThis as unknown as DomWindow;
  const { document } = window;
  /** Everything that has a background or is a picture, found when first needed. */
  let painted: Painted[] | undefined;

  const channels = (colour = ""): number[] => /^rgb\((.*)\)$/.exec(colour)?.[1]?.split(",").map(Number) ?? [];
  const isClear = (colour = ""): boolean => /^rgba\(.*, 0\)$/.test(colour);

  function blendingColour(element: DomNode | null, style: Record<string, string>, ground: string): string {
    const own = channels(style.color);
    const behind = channels(ground);
    const isAlike =
      isClear(style.color) || (own.length > 0 && own.every((part, at) => Math.abs(part - (behind[at] ?? -9)) < 8));
    if (!isAlike || behind.length === 0 || style.textShadow !== "none" || element?.nodeType !== 1) return "";
    // Headlines stand on pictures and shapes that are none of their ancestors.
    const drawsShape = (each: DomNode): boolean =>
      ["::before", "::after"].some((side) => window.getComputedStyle(each, side).position === "absolute");
    painted ??= [...document.querySelectorAll("body *")].flatMap((node) => {
      const { backgroundColor, backgroundImage } = window.getComputedStyle(node);
      const isPicture =
        backgroundImage !== "none" || node.matches("img, svg, video, canvas, iframe") || drawsShape(node);
      return isPicture || !isClear(backgroundColor) ? { node, isPicture, box: node.getBoundingClientRect() } : [];
    });
    const { x, y, width, height } = element.getBoundingClientRect();
    const isBehind = ({ node, isPicture, box }: Painted): boolean =>
      box.x < x + width / 2 &&
      box.right > x + width / 2 &&
      box.y < y + height / 2 &&
      box.bottom > y + height / 2 &&
      (isPicture || !node.contains(element));
    return painted.some(isBehind) ? "" : behind.map((part) => part.toString(16).padStart(2, "0")).join("");
  }

  const groundOf = (style: Record<string, string>, around: string): string =>
    style.backgroundImage !== "none" ? "" : isClear(style.backgroundColor) ? around : (style.backgroundColor ?? "");

  return { blendingColour, groundOf };
}
