import { say, type Tool } from "@lyra/tool-schemas";
import { withTimeLimit } from "../net/time-limit.ts";
import type { Render } from "../reader/read-document.ts";
import { browserClick, browserType } from "../tools/browser-act.ts";
import { browserClose, browserOpen, browserRead, browserScreenshot, browserScroll } from "../tools/browser-look.ts";
import { findChromium } from "./find-chromium.ts";
import { type BrowserOptions, createPool } from "./pool.ts";
import { renderPage } from "./render-page.ts";
import { createSessions } from "./sessions.ts";

export type { BrowserOptions } from "./pool.ts";
export type { SignIn, SignInStore } from "./sign-ins.ts";

export interface WebBrowser {
  /** The `browser` family. */
  tools: Tool[];
  /** For the `render` option of `createWebTools`. */
  render: Render;
  /** Starts the browser, and has it load a page through the guard. */
  check(): Promise<{ version: string; sandboxed: boolean }>;
  /** Ends the browser now. It starts again when it is next needed. */
  close(): Promise<void>;
}

/** Drives the installed Chromium, which starts on first use and ends when idle or with this process. */
export function createBrowser(options: BrowserOptions = {}): WebBrowser {
  const pool = createPool(options);
  const sessions = createSessions(pool, options);
  const unavailable = (): string | undefined =>
    findChromium(options.env ?? process.env, options.program?.(), 1).problem;
  const limit = { seconds: options.timeoutSeconds ?? 45, advice: say`The page hung. Try another source.` };
  const makers = [browserOpen, browserRead, browserClick, browserType, browserScroll, browserScreenshot, browserClose];
  return {
    tools: makers.map((make) => ({ ...make(sessions, options), unavailable })),
    render: (request) =>
      withTimeLimit({ ...limit, signal: request.signal }, (signal) => renderPage(pool, { ...request, signal })),
    async check() {
      const tab = await pool.openTab();
      const { browser, sandboxed } = await pool.chromium();
      const version = await browser.version();
      await tab.close();
      return { version, sandboxed };
    },
    close: pool.close,
  };
}
