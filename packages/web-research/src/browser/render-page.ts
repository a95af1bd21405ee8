import { setTimeout as sleep } from "node:timers/promises";
import { clip } from "@lyra/platform";
import { LyraError, say } from "@lyra/tool-schemas";
import { untilAborted } from "../net/time-limit.ts";
import { extractPage } from "../reader/extract-page.ts";
import type { RenderedPage, RenderRequest } from "../reader/read-document.ts";
import { isPlaceholder } from "../reader/walls.ts";
import type { Pool } from "./pool.ts";
import { viewer } from "./view.ts";

// A page may be waiting on a timer, with the network quiet.
const SECOND_LOOKS = 8;

/** A page after its scripts have run, in a profile that is thrown away at once. */
export async function renderPage(pool: Pool, { url, approved, signal }: RenderRequest): Promise<RenderedPage> {
  const opening = pool.openTab();
  async function render(): Promise<RenderedPage> {
    const tab = await opening;
    const look = viewer(tab);
    await tab.go(url, approved, signal);
    for (let looks = 0; ; looks++) {
      const { url, html } = await look("html");
      const page = await extractPage(html, url.href);
      const isWaiting = !page.needsSignIn && isPlaceholder(page.text);
      if (tab.status() >= 400)
        throw new LyraError("failed", say`HTTP ${tab.status()} from ${clip(url.href, 200)}.`, {
          instruction: "Use another source.",
        });
      if (!isWaiting || looks === SECOND_LOOKS) return { url, page: { ...page, needsJavaScript: isWaiting } };
      await sleep(500, undefined, { signal });
    }
  }
  try {
    return await untilAborted(render(), signal);
  } finally {
    opening.then((tab) => tab.close()).catch(() => {});
  }
}
