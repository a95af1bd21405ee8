import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { afterAll, expect, onTestFinished, vi } from "vitest";
import { requireProgram } from "../../../test/requires.ts";
import { type Reply, scriptedModel } from "../../../test/scripted-model.ts";
import { freePort } from "../../../test/serve.ts";
import { type Phone, phone, reachingOnly } from "../../cli/test/phone.ts";
import { randomDelays } from "./random-delays.ts";

const { TEST_DELAY_MS } = process.env;

export const eventually = <Value>(check: () => Value | Promise<Value>) => vi.waitFor(check, { timeout: 20_000 });

/** Starts `lyra serve` on a phone, until the test ends. It can connect to nothing but the model's stand-in and its service. */
export async function serveOn(device: Phone, port: number, model: { url: string }) {
  const server = device.start(["serve", "--no-open", "--port", String(port)], { env: reachingOnly(model.url) });
  await eventually(() => expect(server.output.stdout, server.output.stderr).toContain("\n"));
  const url = server.output.stdout.trim();
  const [origin = "", token = ""] = url.split("/#token=");
  const headers = { authorization: `Bearer ${token}` };
  async function api(name: string, input: unknown = {}): Promise<any> {
    return (await fetch(`${origin}/api/${name}`, { method: "POST", headers, body: JSON.stringify(input) })).json();
  }
  return { server, port, url, origin, token, headers, api };
}

/** The built app, on a throw-away phone with a scripted model. */
export async function startApp(replies: Reply[] = [], files: Parameters<typeof phone>[0] = {}, env = {}) {
  const model = await scriptedModel(replies);
  onTestFinished(model.close);
  const device = phone(files, { ...model.env, ...env });
  return { model, device, ...(await serveOn(device, await freePort(), model)) };
}

/** One Chromium for a test file. `open` gives a phone-sized page, and fails the test if the page throws. */
export function sharedBrowser() {
  const executablePath = requireProgram("chromium", "Install Debian's chromium.");
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
  let browser: Promise<Browser> | undefined;
  afterAll(async () => (await browser)?.close());

  async function open(url: string, options: BrowserContextOptions = {}): Promise<Page> {
    browser ??= chromium.launch({ executablePath, args });
    const screen = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true, locale: "en-GB" };
    const context = await (await browser).newContext({ ...screen, reducedMotion: "reduce", ...options });
    const errors: Error[] = [];
    onTestFinished(async () => {
      await context.close();
      // A failed request rejects on purpose, to be shown as a message.
      expect(errors.filter(({ name }) => /^(Type|Reference|Range)Error$/.test(name))).toEqual([]);
    });
    if (TEST_DELAY_MS) await context.addInitScript(randomDelays(Number(TEST_DELAY_MS)));
    const page = await context.newPage();
    page.setDefaultTimeout(20_000);
    page.on("pageerror", (error) => errors.push(error));
    await page.goto(url);
    return page;
  }
  return { missing: !executablePath, open };
}

export const tap = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).last().click();

export const see = (page: Page, text: string | RegExp) =>
  page.getByText(text).filter({ visible: true }).first().waitFor();

/** The browser tells the page that a dialog has closed a frame later, and until then its content is still there. */
export async function closeSheet(page: Page): Promise<void> {
  const sheet = await page.locator("dialog[open]").last().elementHandle();
  await page.keyboard.press("Escape");
  await page.waitForFunction((dialog) => !dialog?.isConnected, sheet);
}

/** In the page: resolves once it has left the screen before, whose buttons and words may be like the next one's. */
const NEXT_SCREEN = `new Promise((resolve) =>
  addEventListener("hashchange", () => requestAnimationFrame(() => resolve()), { once: true }))`;

export const goTo = (page: Page, address: string) =>
  page.evaluate(`(() => {
    const before = location.href;
    location.hash = ${JSON.stringify(`/${address}`)};
    if (location.href !== before) return ${NEXT_SCREEN};
  })()`);

/** Taps a link to another screen, and waits as `goTo` does. */
export async function follow(page: Page, name: string): Promise<void> {
  await page.evaluate(`void (window.followed = ${NEXT_SCREEN})`);
  await page.getByRole("link", { name }).first().click();
  await page.evaluate("followed");
}

export async function send(page: Page, text: string): Promise<void> {
  const box = page.getByRole("textbox", { name: "Message" });
  // A click waits for a sheet to close. Behind one, `fill` would type into nothing.
  await box.click();
  await box.fill(text);
  await tap(page, "Send");
}

export const field = (page: Page, label: string) => page.getByLabel(label, { exact: true });

/** The field has the focus, and its error is on the screen. */
export async function blames(page: Page, label: string, text: RegExp) {
  await field(page, label).and(page.locator("[aria-invalid=true]:focus")).waitFor();
  const problem = page.locator(".field .problem");
  expect(await problem.textContent()).toMatch(text);
  const { y, height } = (await problem.boundingBox())!;
  expect(y > 0 && y + height <= 740).toBe(true);
}
