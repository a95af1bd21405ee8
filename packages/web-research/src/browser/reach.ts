import { setTimeout as sleep } from "node:timers/promises";
import type { Frame, JSHandle } from "puppeteer-core";
import type { DomNode } from "./dom.ts";
import { findPoint, type Point } from "./in-page-reach.ts";

// A cover may be fading out, and another site's frame scrolls its parent a moment later.
const ATTEMPTS = 3;
const PAUSE_MS = 200;

async function pointThroughFrames(element: JSHandle<DomNode>, own: Frame): Promise<Point | string> {
  let found = await element.evaluate(findPoint, undefined);
  if (own.parentFrame()) await sleep(PAUSE_MS);
  for (let frame: Frame | null = own; frame?.parentFrame() && typeof found !== "string"; frame = frame.parentFrame()) {
    const holder = (await frame.frameElement()) as unknown as JSHandle<DomNode> | null;
    found = (await holder?.evaluate(findPoint, found)) ?? "is hidden";
    await holder?.dispose();
  }
  return found;
}

/** Where on the screen a person would click the element, or why they could not, as in "is covered by …". */
export async function reach(element: JSHandle<DomNode>, frame: Frame): Promise<Point | string> {
  for (let attempt = 1; ; attempt++) {
    const found = await pointThroughFrames(element, frame);
    if (typeof found !== "string" || attempt === ATTEMPTS) return found;
    await sleep(PAUSE_MS);
  }
}
