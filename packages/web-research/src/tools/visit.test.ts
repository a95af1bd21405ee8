import { expect, test } from "vitest";
import { fakeWeb, site } from "../../test/fake-web.ts";
import { rememberSupplied } from "./provenance.ts";

const read = "read_web_page";
const page = `<p><a href="/next?q=1&amp;r=2">Next</a>, <a href="/wiki/Tide_(sea)">tide</a>, or http://b.example/bare.</p>
  <p hidden><a href="/hidden">hidden</a></p>`;

async function afterPrivateData() {
  const web = await fakeWeb({ "http://a.example/": page });
  await web.no(read, { url: "http://a.example/" });
  Object.assign(web.state, { privateData: true, typedUrls: ["http://typed.example/a).", "typed.example/b,"] });
  web.lookups.length = web.requests.length = 0;
  return web;
}

test.each([
  "http://a.example/",
  "http://a.example/next?q=1&r=2",
  "http://a.example/next?q=1&r=2#never-sent",
  "http://a.example/wiki/Tide_(sea)",
  "http://b.example/bare",
  "http://typed.example/a",
  "http://typed.example/b",
])("%s was supplied, and is read unasked", async (url) => {
  const web = await afterPrivateData();
  await web.no(read, { url });
  expect([web.asked, web.urls()]).toEqual([[], [url.replace(/#.*/, "")]]);
});

test.each([
  "http://a.example/next?q=1&r=2&pin=4711",
  "http://a.example/next?q=4711&r=2",
  "http://a.example/4711",
  "http://a.example:4711/",
  "http://4711.a.example/",
  "http://typed.example/a4711",
  "http://a.example/hidden",
])("%s could carry private data, and nothing leaves before a yes", async (url) => {
  const web = await afterPrivateData();
  expect((await web.no(read, { url })).error_code).toBe("rejected");
  expect(web.asked[0].preview.text).toMatch(/private data/);
  expect([web.lookups, web.requests]).toEqual([[], []]);
});

test("a name that proves private only after the yes is asked about as such", async () => {
  const local = await site({ "/": "nas" });
  const web = await fakeWeb({}, { hosts: { "nas.example": ["127.0.0.1"] } });
  web.state.privateData = true;
  const url = local.origin.replace("127.0.0.1", "nas.example");
  expect((await web.yes(read, { url })).error).toMatch(/call again/);
  expect((await web.yes(read, { url })).content.text).toBe("nas");
  expect(web.asked[1].preview.text).toMatch(/private address/);
});

test("the record of links stays small", () => {
  const state = {};
  for (let page = 0; page < 10; page++) {
    rememberSupplied(
      state,
      Array.from({ length: 1000 }, (_, link) => new URL(`http://a.example/${page}/${link}`)),
    );
  }
  expect(JSON.stringify(state).length).toBeLessThan(60_000);
});
