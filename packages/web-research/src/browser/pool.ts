import { LyraError } from "@lyra/tool-schemas";
import type { NetworkOptions } from "../net/guarded-fetch.ts";
import { untilAborted } from "../net/time-limit.ts";
import type { Chromium } from "./chromium.ts";
import { findChromium } from "./find-chromium.ts";
import type { SignInStore } from "./sign-ins.ts";
import type { Tab } from "./tab.ts";

// With no tab open, it stays just long enough to serve the next page of the same piece of research.
const LINGER_SECONDS = 20;
const CLOSING_MS = 5000;

export interface BrowserOptions extends NetworkOptions {
  /** The browser's path, or its name on the `PATH` of `env`. By default, Chromium's and Chrome's usual names. */
  program?(): string | undefined;
  /** Without it, nobody is offered to stay signed in. */
  signIns?: SignInStore;
  /** How long an unused page stays open. By default, 600. */
  idleSeconds?: number;
  /** How long a page may take over one step. By default, 45. */
  timeoutSeconds?: number;
}

/** One Chromium, which runs only while it has tabs. */
export interface Pool {
  chromium(): Promise<Chromium>;
  openTab(): Promise<Tab>;
  close(): Promise<void>;
}

export function createPool(options: BrowserOptions): Pool {
  const tabs = new Set<Promise<Tab>>();
  let running: Promise<Chromium> | undefined;
  let ending: Promise<unknown> = Promise.resolve();
  let linger: NodeJS.Timeout | undefined;

  async function start(): Promise<Chromium> {
    const env = options.env ?? process.env;
    const { programs, words } = findChromium(env, options.program?.());
    if (!programs) throw new LyraError("unavailable", words);
    return (await import("./chromium.ts")).startFirst(programs, env);
  }

  function chromium(): Promise<Chromium> {
    if (running) return running;
    const started = start();
    const forget = (): unknown => running === started && close();
    started.then(({ browser }) => browser.once("disconnected", forget), forget);
    running = started;
    return started;
  }

  async function close(): Promise<void> {
    clearTimeout(linger);
    const [stopping, open] = [running, [...tabs]];
    running = undefined;
    tabs.clear();
    const stopped = stopping?.then((started) => started.close()).catch(() => {});
    ending = Promise.allSettled([ending, stopped, ...open.map(async (tab) => (await tab).close())]);
    await ending;
  }

  function release(tab: Promise<Tab>): void {
    if (!tabs.delete(tab) || tabs.size > 0) return;
    linger = setTimeout(close, Math.min(LINGER_SECONDS, options.idleSeconds ?? LINGER_SECONDS) * 1000);
  }

  return {
    chromium,
    close,
    async openTab() {
      clearTimeout(linger);
      const opening = Promise.all([chromium(), import("./tab.ts")]).then(([{ browser }, { openTab }]) =>
        openTab(browser, options),
      );
      tabs.add(opening);
      opening.catch(() => release(opening));
      const tab = await opening;
      return {
        ...tab,
        async close() {
          // A browser that cannot even close a tab is hung itself.
          await untilAborted(tab.close(), AbortSignal.timeout(CLOSING_MS)).catch(close);
          release(opening);
        },
      };
    },
  };
}
