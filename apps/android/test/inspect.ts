import path from "node:path";
import axe from "axe-core";
import type { Page } from "playwright-core";
import { expect } from "vitest";

export const { SCREENSHOTS } = process.env;

/** Checks what is shown with axe in both themes, and that it fits. Set SCREENSHOTS to a folder to keep pictures. */
export async function inspect(page: Page, name: string): Promise<void> {
  await page.locator(".waiting").first().waitFor({ state: "detached" });
  await page.evaluate(axe.source);
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    await page.locator(colorScheme === "dark" ? "html.dark" : "html:not(.dark)").waitFor();
    if (SCREENSHOTS) await page.screenshot({ path: path.join(SCREENSHOTS, `${name}-${colorScheme}.png`) });
    // Only the colours differ between the themes.
    const rules = colorScheme === "dark" ? { runOnly: ["color-contrast"] } : {};
    const { violations } = await page.evaluate<axe.AxeResults>(`axe.run(${JSON.stringify(rules)})`);
    const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`);
    expect.soft(found, `${name}, ${colorScheme}`).toEqual([]);
  }
  const tooWide = `[...document.querySelectorAll("html, .page, .thread, dialog")].some((e) => e.scrollWidth > e.clientWidth)`;
  expect.soft(await page.evaluate(tooWide), name).toBe(false);
  expect.soft(await page.title()).toMatch(/(^| · )Lyra$/);
}

export async function speak(page: Page, language: string): Promise<void> {
  await page.evaluate(`Object.defineProperty(navigator, "language", { value: "${language}", configurable: true });
    dispatchEvent(new Event("languagechange"))`);
  await page.locator(`html[lang^=${language.slice(0, 2)}]`).waitFor();
}

/** Inspects what an English page shows, and then the same in Chinese. */
export async function inspectBoth(page: Page, name: string): Promise<void> {
  await inspect(page, `${name}-en`);
  await speak(page, "zh-CN");
  await page.locator(".tabs").getByText("文件").waitFor();
  await inspect(page, `${name}-zh`);
  await speak(page, "en-GB");
}
