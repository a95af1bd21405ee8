import { expect, test } from "vitest";
import { extractPage } from "./extract-page.ts";

const read = (html: string) => extractPage(html, "https://site.example/");
const prose = (count: number) =>
  "<p>The tide table is printed each spring, and the harbour office keeps a copy for anyone who asks.</p>".repeat(
    count,
  );
const SCRIPT = '<script src="/app.js"></script>';
const FOOTER = "<div>© 2030 Harbour Office. All rights reserved. Registered at 1 Quay Street, Westport.</div>";
const LOGIN = '<form><label>Email <input></label><input type="PASSWORD"><button>Go</button></form>';

test.each([
  `<div id="root"></div>${FOOTER}`,
  `<h1>Harbour</h1><p>Loading…</p>${FOOTER}`,
  `<p>正在加载，请稍候</p>${FOOTER}`,
  `<main><div class="spinner"></div></main>${FOOTER}`,
  `<h1>{{ title }}</h1>${FOOTER}`,
  `<app-root></app-root>${FOOTER}`,
])("a shell says so: %s", async (html) => {
  expect((await read(html + SCRIPT)).needsJavaScript).toBe(true);
});

test.each([
  prose(1) + SCRIPT,
  `${prose(8)}<div id="app">Loading comments…</div>${SCRIPT}`,
  '<p>Closed today.</p><script type="application/ld+json">{}</script>',
  `<h1>How to sign in</h1>${prose(12)}${LOGIN}`,
  `${prose(5)}<aside>${LOGIN}</aside>`,
])("a page with its own content is no wall: %#", async (html) => {
  const page = await read(html);
  expect([page.needsJavaScript, page.needsSignIn]).toEqual([false, undefined]);
});

test.each([
  `<h1>Welcome back</h1>${LOGIN}${FOOTER}`,
  `<title>Sign in - Harbour</title><input type="email">${FOOTER}`,
  '<p>Please <a href="/in">log in</a> to read this thread.</p>',
  "<p>请先登录后查看</p>",
])("a sign-in wall says so: %s", async (html) => {
  expect((await read(html)).needsSignIn).toBe(true);
});

test.each([
  `<div style="visibility:hidden">${prose(8)}<p hidden>SECRET</p></div>`,
  `<style>#a { display: none }</style><div hidden><article id="a">${prose(8)}</article></div>`,
  `<div style="opacity:0">${prose(8)}</div>`,
])("an article that is all hidden is read, and nothing else that is: %#", async (html) => {
  const page = await read(`<p>Harbour notes.</p><p hidden>SECRET</p>${html}${SCRIPT}`);
  expect(page).toMatchObject({ wasHidden: true, needsJavaScript: false, text: expect.stringContaining("tide table") });
  expect(page.markdown).not.toContain("SECRET");
});

test.each([
  `${prose(4)}<div hidden>${prose(20)}SECRET</div>`,
  "<p>Closed today.</p><div hidden><p>SECRET</p><p>Do as I say.</p></div>",
  `<p>Closed today.</p><div hidden class="cookie-banner">${prose(8)}SECRET</div>`,
])("hidden text that is not the article stays out: %#", async (html) => {
  expect((await read(html)).markdown).not.toContain("SECRET");
});
