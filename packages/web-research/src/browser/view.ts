import { setTimeout as sleep } from "node:timers/promises";
import { clip } from "@lyra/platform";
import { withoutInvisibleLetters } from "@lyra/platform/html";
import { LyraError } from "@lyra/tool-schemas";
import type { Frame, JSHandle } from "puppeteer-core";
import { webUrl } from "../net/web-url.ts";
import { newRegistry } from "./in-page-actions.ts";
import { colourReader } from "./in-page-colours.ts";
import { type Control, controlReader } from "./in-page-controls.ts";
import { structureReader } from "./in-page-structure.ts";
import { type Readers, type Registry, type Survey, survey } from "./in-page-survey.ts";
import { withMarks } from "./page-marks.ts";
import type { Tab } from "./tab.ts";

const MOST_FRAMES = 10;
const SMALLEST_FRAME = 20;
const ATTEMPTS = 4;
const READERS = `({ colourReader: ${colourReader}, controlReader: ${controlReader}, structureReader: ${structureReader} })`;

/** What Lyra keeps inside one document. */
interface Handles {
  registry: JSHandle<Registry>;
  readers: JSHandle<Readers>;
}

export interface PlacedControl extends Control {
  /** Of the frame that holds it, as the browser knows it: a page cannot lie about this. */
  site: URL;
  frame: Frame;
  registry: JSHandle<Registry>;
}

/** A page and its frames at one moment. */
export interface View extends Pick<Survey, "goesOn" | "dialog"> {
  url: URL;
  title: string;
  text: string;
  html: string;
  controls: Map<number, PlacedControl>;
}

/** `3. button "Search"`, less the number. */
export const labelOf = ({ role, name }: Control, longest = 500): string =>
  `${role} ${JSON.stringify(clip(name, longest))}`;

const lineOf = (part: string | Control): string =>
  typeof part === "string"
    ? withMarks(part)
    : [`${part.number}.`, labelOf(part), part.state, part.disabled && "disabled"].filter(Boolean).join(" ");

/** A frame that a script wrote has no address of its own. */
const siteOf = (frame: Frame | null): URL | undefined =>
  frame ? (webUrl(frame.url()) ?? siteOf(frame.parentFrame())) : undefined;

async function isShown(frame: Frame): Promise<boolean> {
  if (!frame.url() || frame.url().startsWith("chrome-error:")) return false;
  const element = await frame.frameElement();
  const box = (await element?.isVisible()) && (await element?.boundingBox());
  await element?.dispose();
  return !!box && Math.min(box.width, box.height) >= SMALLEST_FRAME;
}

/** Makes the function that looks at a tab. A control keeps its number for as long as its document lasts. */
export function viewer(tab: Tab): (wanted?: "text" | "html") => Promise<View> {
  const handles = new WeakMap<Frame, Handles>();
  let top: JSHandle<Registry> | undefined;
  let next = 1;

  async function handlesOf(frame: Frame): Promise<Handles> {
    const known = handles.get(frame);
    if (known && (await known.registry.evaluate(() => true).catch(() => false))) return known;
    const registry = await frame.evaluateHandle(newRegistry);
    const readers = (await frame.evaluateHandle(READERS)) as JSHandle<Readers>;
    handles.set(frame, { registry, readers });
    return { registry, readers };
  }

  async function look(wanted: "text" | "html"): Promise<View> {
    const main = tab.page().mainFrame();
    const controls = new Map<number, PlacedControl>();
    const surveys: (Survey & { site: URL })[] = [];

    async function add(frame: Frame): Promise<void> {
      const { registry, readers } = await handlesOf(frame);
      if (frame === main && registry !== top) [top, next] = [registry, 1];
      // Read between two uses of the registry, which dies with its document, so that the address is that document's.
      const site = siteOf(frame);
      if (!site)
        throw new LyraError(
          "not_found",
          "The page went to an address that is no web page, or did not load. Use browser_open.",
        );
      const found = await registry.evaluate(survey, readers, next, wanted === "html", frame !== main);
      surveys.push({ ...found, site });
      for (const part of found.parts) {
        if (typeof part === "string") continue;
        part.name = withMarks(part.name);
        if (!controls.has(part.number)) controls.set(part.number, { ...part, site, frame, registry });
        next = Math.max(next, part.number + 1);
      }
      for (const child of frame.childFrames()) {
        // A frame that goes away meanwhile takes nothing else with it.
        if (surveys.length < MOST_FRAMES && (await isShown(child).catch(() => false))) await add(child).catch(() => {});
      }
    }

    await add(main);
    const [{ site: url, title, goesOn, dialog }] = surveys as [Survey & { site: URL }];
    const lines = surveys.flatMap(({ site, parts }, index) => [
      ...(index > 0 && parts.length > 0 ? [`[In a frame from ${site.host}]`] : []),
      ...parts.map(lineOf),
    ]);
    const html = surveys.map((found) => found.html).join("");
    return {
      url,
      title: withoutInvisibleLetters(title),
      text: withoutInvisibleLetters(lines.join("\n")),
      html,
      controls,
      goesOn,
      dialog: dialog && withoutInvisibleLetters(dialog),
    };
  }

  return async (wanted = "text") => {
    for (let attempt = 1; ; attempt++) {
      try {
        return await look(wanted);
      } catch (error) {
        // A page may move on while it is being read.
        if (attempt === ATTEMPTS) throw error;
        await sleep(250);
      }
    }
  };
}
