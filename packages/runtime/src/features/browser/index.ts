import { LyraError } from "@lyra/tool-schemas";
import type { WebToolOptions } from "@lyra/web-research";
import type { WebBrowser } from "@lyra/web-research/browser";
import { findChromium } from "@lyra/web-research/internal";
import type { BuiltInFeature, Kernel } from "../../kernel/kernel.ts";

async function openBrowser(kernel: Kernel): Promise<WebBrowser> {
  return (await import("./open.ts")).openBrowser(kernel);
}

const problemOf = ({ env, settings }: Kernel): string | undefined =>
  findChromium(env, settings.read().browserPath, 1).problem;

/** How `read_web_page` runs a page's scripts. The switch that stops `browser_open` stops this too. */
export function renderer(kernel: Kernel): WebToolOptions["render"] {
  return async (request) => {
    const { tools, families } = kernel.settings.read();
    const problem =
      (tools.browser_open ?? families.browser) === false ? "The browser is switched off." : problemOf(kernel);
    if (problem) throw new LyraError("unavailable", problem);
    return (await kernel.shared(openBrowser)).render(request);
  };
}

export const browser: BuiltInFeature = {
  name: "browser",
  families: (kernel) => [
    {
      name: "browser",
      summary: "click, type and sign in on websites",
      prefix: "browser_",
      unavailable: () => problemOf(kernel),
      tools: async () => (await kernel.shared(openBrowser)).tools,
    },
  ],
  async *doctor(kernel) {
    yield (await import("./open.ts")).tryBrowser(kernel);
  },
};
