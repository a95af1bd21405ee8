import { setTimeout as sleep } from "node:timers/promises";
import { clip, messageOf } from "@lyra/platform";
import { LyraError } from "@lyra/tool-schemas";
import type { Browser, BrowserContext, Dialog, HTTPRequest, Page } from "puppeteer-core";
import type { NetworkOptions } from "../net/guarded-fetch.ts";
import { webUrl } from "../net/web-url.ts";
import { FAILURE_HEADER, GREETING_URL, openGuardProxy } from "./guard-proxy.ts";

const MOST_PAGES = 4;
const MOST_NOTES = 5;
// Many pages never fall quiet.
const QUIET = { idleTime: 500, timeout: 5000 };

/** A profile in memory, behind a guard of its own, and the page in front. */
export interface Tab {
  context: BrowserContext;
  page(): Page;
  /** Of the newest document. */
  status(): number;
  /** The question of a `confirm` that was answered with Cancel, and the one that may be answered with OK. */
  confirm: { declined?: string; approved?: string };
  /** `approved` are the private addresses that it may reach, until it leaves this URL's host. */
  go(url: URL, approved: string[], signal: AbortSignal): Promise<void>;
  /** Does something to the page and waits for what follows. Throws if that was a page which could not be loaded. */
  after(action: () => Promise<unknown>, signal: AbortSignal): Promise<void>;
  /** Has each request checked before it leaves, until the next check is set or `go` is called. */
  guard(allows: (request: HTTPRequest) => Promise<boolean>): void;
  note(text: string): void;
  /** What happened out of sight since it was last asked. */
  takeNotes(): string[];
  close(): Promise<void>;
}

export async function openTab(browser: Browser, network: NetworkOptions): Promise<Tab> {
  const proxy = await openGuardProxy(network);
  const pages: Page[] = [];
  const notes = new Set<string>();
  const confirm: Tab["confirm"] = {};
  let approval: { host: string; addresses: string[] } = { host: "", addresses: [] };
  let navigation: HTTPRequest | undefined;
  let allows: ((request: HTTPRequest) => Promise<boolean>) | undefined;
  const checks = new Set<Promise<unknown>>();
  let adopting: Promise<unknown> = Promise.resolve();

  const ignore = (): void => {};
  const note = (text: string): unknown => notes.size < MOST_NOTES && notes.add(text);
  const isElsewhere = (link = ""): boolean => (webUrl(link)?.hostname ?? approval.host) !== approval.host;

  function approve(host: string, addresses: string[]): void {
    approval = { host, addresses };
    proxy.allow(addresses);
  }

  function page(): Page {
    const front = pages.findLast((candidate) => !candidate.isClosed());
    if (front) return front;
    throw new LyraError("not_found", "The page has closed. Use browser_close, then browser_open.");
  }

  function intercept(request: HTTPRequest): void {
    if (!allows) {
      screen(request);
      return;
    }
    const check = allows(request)
      .catch(() => {
        note("A request was stopped, since it could not be compared with the card.");
        return false;
      })
      .then((isAllowed) => {
        checks.delete(check);
        if (isAllowed) return screen(request);
        request.abort("aborted").catch(ignore);
      });
    checks.add(check);
  }

  /** The proxy judges hosts. This adds what only the browser knows: who is asking for an approved private address. */
  function screen(request: HTTPRequest): void {
    const frame = request.frame();
    const isTop = request.isNavigationRequest() && !frame?.parentFrame();
    if (isTop) navigation = request;
    if (isTop && isElsewhere(request.url())) approve("", []);
    const askers = [isTop ? "" : frame?.url(), ...request.redirectChain().map((hop) => hop.url())];
    const intrudes = approval.addresses.length > 0 && !isElsewhere(request.url()) && askers.some(isElsewhere);
    const isWeb = /^(https?|data|blob):/.test(request.url());
    (isWeb && !intrudes ? request.continue() : request.abort("aborted")).catch(ignore);
  }

  function answer(dialog: Dialog): void {
    const [type, message] = [dialog.type(), clip(dialog.message(), 300)];
    const accepts = type === "confirm" ? message === confirm.approved : type !== "prompt";
    if (type === "alert") note(`The page said: "${message}"`);
    if (type === "prompt") note(`The page asked "${message}" in a box that cannot be filled in.`);
    if (type === "confirm" && !accepts) {
      confirm.declined = message;
      note(`The page asked "${message}", and got Cancel. To answer OK, do the same again.`);
    }
    confirm.approved = undefined;
    (accepts ? dialog.accept() : dialog.dismiss()).catch(ignore);
  }

  async function adopt(added: Page): Promise<void> {
    pages.push(added.on("dialog", answer).on("request", intercept));
    added.on("popup", (popup) => {
      if (popup) adopting = adopt(popup).catch(ignore);
    });
    if (isElsewhere(added.url()) && pages.length > 1) approve("", []);
    if (pages.length > MOST_PAGES) await pages.shift()?.close();
    await added.setRequestInterception(true);
  }

  function failureOf(request: HTTPRequest): LyraError | undefined {
    const url = webUrl(request.url());
    const reason = request.failure()?.errorText ?? (request.response()?.headers()[FAILURE_HEADER] && "no connection");
    if (!url || !reason) return undefined;
    const known = proxy.failures.get(url.host);
    if (known) return known;
    if (reason !== "net::ERR_ABORTED")
      return new LyraError("failed", `${url.host} did not load (${reason}).`, { instruction: "Use another source." });
    if (request.response()?.status() === 204) return undefined;
    return new LyraError(
      "not_text",
      `${clip(url.href, 300)} is not a page, and the browser saves no files. Use read_web_page or download_file.`,
    );
  }

  async function after(action: () => Promise<unknown>, signal: AbortSignal): Promise<void> {
    const before = navigation;
    const started = (): HTTPRequest | undefined => (navigation === before ? undefined : navigation);
    const isWaiting = (request?: HTTPRequest): boolean => !!request && !request.response() && !request.failure();
    proxy.failures.clear();
    // The blocklist may have grown.
    proxy.allow(approval.addresses);
    await action();
    for (let front: Page | undefined; front !== page() || isWaiting(started()); await adopting) {
      front = page();
      await front.waitForNetworkIdle({ ...QUIET, signal }).catch(ignore);
      await sleep(20, undefined, { signal });
      await Promise.all(checks);
    }
    const request = started();
    const failure = request && failureOf(request);
    if (failure) throw failure;
  }

  let context: BrowserContext;
  try {
    const bypass = { proxyBypassList: ["<-loopback>"] };
    context = await browser.createBrowserContext({
      proxyServer: proxy.server,
      ...bypass,
      downloadBehavior: { policy: "deny" },
    });
    const first = await context.newPage();
    // The profile remembers the password. Left with the page, it would also go to any site that asks for one.
    await first.authenticate(proxy.login);
    await first.goto(GREETING_URL, { timeout: 0 });
    await first.authenticate(null);
    await adopt(first);
  } catch (error) {
    proxy.close();
    throw error;
  }

  return {
    context,
    page,
    confirm,
    after,
    note,
    guard(check) {
      allows = check;
    },
    status: () => navigation?.response()?.status() ?? 200,
    go(url, approved, signal) {
      // Until the browser asks for the new page, the old one can still send its form.
      const guard = allows;
      const address = url.href.replace(/#.*/s, "");
      allows &&= async (request) => {
        const isOwn = request.isNavigationRequest() && request.method() === "GET";
        if (isOwn && request.url().replace(/#.*/s, "") === address) allows = undefined;
        return !allows || !guard || guard(request);
      };
      approve(url.hostname, approved);
      const load = (): Promise<unknown> =>
        page()
          .goto(url.href, { waitUntil: "domcontentloaded", timeout: 0 })
          .catch((error: unknown) => {
            // `after` puts a network's failure into words.
            if (!messageOf(error).startsWith("net::")) throw error;
          });
      return after(load, signal);
    },
    takeNotes() {
      const refused = [...proxy.failures].filter(([, { code }]) => code === "blocked").map(([host]) => host);
      const taken = [...notes];
      if (refused.length > 0) taken.push(`Not loaded, as blocked or private: ${clip(refused.join(", "), 200)}.`);
      notes.clear();
      proxy.failures.clear();
      return taken;
    },
    async close() {
      proxy.close();
      await context.close().catch(ignore);
    },
  };
}
