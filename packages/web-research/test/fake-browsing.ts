import { createGate } from "@lyra/approval-audit";
import type { ConversationState, Question } from "@lyra/tool-schemas";
import { onTestFinished } from "vitest";
import { requireProgram } from "../../../test/requires.ts";
import { type BrowserOptions, createBrowser, type SignIn } from "../src/browser/index.ts";
import { createWebTools } from "../src/index.ts";
import { type Route, site } from "./fake-web.ts";

export const noChromium = !requireProgram("chromium", "Install it: apt install chromium");
export const SLOW = { timeout: 180_000 };

/** The browser and the web tools behind a gate that hears yes. As in `fakeWeb`, a loopback proxy is the internet. */
export async function browsing(routes: Record<string, Route> = {}, options: BrowserOptions = {}) {
  const proxy = await site(routes);
  const stored = new Map<string, SignIn>();
  const network = {
    lookup: async () => ["203.0.113.7"],
    signIns: stored,
    timeoutSeconds: 120,
    ...options,
    env: { ...process.env, http_proxy: proxy.origin, https_proxy: proxy.origin, no_proxy: "none.test", ...options.env },
  };
  const browser = createBrowser(network);
  onTestFinished(browser.close, SLOW.timeout);
  const [asked, audit, questions, answers]: [any[], any[], Question[], string[]] = [[], [], [], []];
  const gate = createGate({
    tools: [...browser.tools, ...createWebTools({ ...network, render: browser.render })],
    audit: { append: (entry) => void audit.push(entry) },
    approve: (request) => asked.push(request) > 0,
  });
  const ask = async (question: Question) => (questions.push(question) && answers.shift()) || "";
  const state: ConversationState = {};
  const call = (tool: string, args = {}, more = {}): Promise<any> => gate.call(tool, args, { state, ask, ...more });
  /** The content of a call that must succeed. */
  async function ok(tool: string, args = {}, more = {}) {
    const result = await call(tool, args, more);
    if (!result.ok) throw new Error(`${tool}: ${result.error_code}: ${result.error}`);
    return result.content;
  }
  /** Reads the page until it says this. */
  async function until(text: RegExp) {
    for (let page = await ok("browser_read"); ; page = await ok("browser_read")) {
      if (text.test(page.text)) return page;
      await new Promise((resolve) => setTimeout(resolve, 200));
    }
  }
  return { ...proxy, browser, stored, state, asked, audit, questions, answers, call, ok, until };
}

/** The number of the control whose line has this in it. */
export function numberOf({ text }: { text: string }, label: string): number {
  const line = text.split("\n").find((candidate) => /^\d+\. /.test(candidate) && candidate.includes(label));
  if (!line) throw new Error(`No ${label} in:\n${text}`);
  return Number.parseInt(line, 10);
}
