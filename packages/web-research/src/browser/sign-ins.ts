import type { Cookie } from "puppeteer-core";
import { hostOf, webUrl } from "../net/web-url.ts";
import { readStorage, writeStorage } from "./in-page-actions.ts";
import type { Tab } from "./tab.ts";

const LARGEST_STORAGE = 256 << 10;

/** What keeps a person signed in to one site, as JSON. It is as secret as a password. */
export interface SignIn {
  cookies: object[];
  /** `localStorage`, by origin. */
  storage: Record<string, Record<string, string>>;
}

/** Where the sign-ins that the person chose to keep are stored, by site. */
export interface SignInStore {
  get(site: string): SignIn | undefined;
  set(site: string, signIn: SignIn): void;
}

/** `example.co.uk` for `mail.example.co.uk`: people sign in on one of a site's hosts, and go on to another. */
export async function siteOf(url: URL): Promise<string> {
  // Its list of suffixes is large, and offering the tools does not need it.
  const { getPublicSuffix } = await import("tough-cookie");
  const host = hostOf(url);
  return getPublicSuffix(host, { allowSpecialUseDomain: true, ignoreError: true }) ?? host;
}

/** The site's cookies, and the storage of the page in front if it is that site's. */
export async function captureSignIn(tab: Tab, site: string, before?: SignIn): Promise<SignIn> {
  const isOwn = async (url?: URL): Promise<boolean> => !!url && (await siteOf(url)) === site;
  const all = await tab.context.cookies();
  const own = await Promise.all(all.map(({ domain }) => isOwn(webUrl(`http://${domain.replace(/^\./, "")}`))));
  const cookies = all.filter((_, index) => own[index]);
  const storage = { ...before?.storage };
  const url = webUrl(tab.page().url());
  if (url && (await isOwn(url))) {
    const items = await tab
      .page()
      .evaluate(readStorage)
      .catch(() => undefined);
    const stayed = webUrl(tab.page().url())?.origin === url.origin;
    if (items && stayed && JSON.stringify(items).length <= LARGEST_STORAGE) storage[url.origin] = items;
  }
  return { cookies, storage };
}

export async function restoreSignIn(tab: Tab, { cookies, storage }: SignIn): Promise<void> {
  await tab.context.setCookie(...(cookies as Cookie[]));
  const origins = Object.entries(storage).filter(([, items]) => Object.keys(items).length > 0);
  if (origins.length === 0) return;
  // Storage can be written only from its own origin, so an empty page stands in for each, with no request sent.
  const page = await tab.context.newPage();
  await page.setRequestInterception(true);
  page.on("request", (request) => void request.respond({ contentType: "text/html", body: "" }).catch(() => {}));
  for (const [origin, items] of origins) {
    await page.goto(origin);
    await page.evaluate(writeStorage, items);
  }
  await page.close();
}
