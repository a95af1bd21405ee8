import { brotliCompressSync, deflateSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { freePort } from "../../../../test/serve.ts";
import { fakeWeb, type Route, redirectTo, reply, site } from "../../test/fake-web.ts";

const read = "read_web_page";

test("a public page is read unasked, through the proxy", async () => {
  const web = await fakeWeb({ "http://a.example/": "<p>Hello</p>" });
  expect((await web.no(read, { url: "http://a.example/" })).content.text).toBe("Hello");
  expect([web.asked, web.state.privateData]).toEqual([[], undefined]);
});

test("a private address asks first, skips the proxy, and counts as private data", async () => {
  const local = await site({ "/": "<p>Router</p>" });
  const web = await fakeWeb({}, { hosts: { "nas.example": ["127.0.0.1"] } });
  const url = local.origin.replace("127.0.0.1", "nas.example");
  expect((await web.no(read, { url })).error_code).toBe("rejected");
  expect(local.requests).toEqual([]);
  expect(web.asked[0]).toMatchObject({ risk: "sensitive", preview: { text: expect.stringContaining("127.0.0.1") } });
  expect((await web.yes(read, { url })).content.text).toBe("Router");
  expect([web.requests, web.state.privateData]).toEqual([[], true]);
});

test("a public page cannot lead to a private address, by number or by name", async () => {
  const local = await site({ "/": "secret" });
  const named = local.origin.replace("127.0.0.1", "inner.example");
  const routes = { "http://a.example/1": redirectTo(local.origin), "http://a.example/2": redirectTo(named) };
  const web = await fakeWeb(routes, { hosts: { "inner.example": ["127.0.0.1"] } });
  for (const url of Object.keys(routes)) expect((await web.yes(read, { url })).error_code).toBe("blocked");
  expect(local.requests).toEqual([]);
});

test("a name that turns private after the plan is not contacted", async () => {
  const local = await site({ "/": "secret" });
  const answers = [["203.0.113.7"], ["127.0.0.1"]];
  const web = await fakeWeb({}, { lookup: async () => answers.shift()! });
  const result = await web.yes(read, { url: local.origin.replace("127.0.0.1", "turns.example") });
  expect([result.error_code, local.requests]).toEqual(["blocked", []]);
});

test("a yes covers the same device on any port, but no other, and not after a detour", async () => {
  const second = await site({ "/": "second" });
  const first = await site({
    "/port": redirectTo(second.origin),
    "/other": redirectTo(second.origin.replace("127.0.0.1", "127.0.0.2")),
    "/detour": redirectTo("http://a.example/"),
  });
  const web = await fakeWeb({ "http://a.example/": redirectTo(second.origin) });
  expect((await web.yes(read, { url: `${first.origin}/port` })).content.url).toBe(`${second.origin}/`);
  expect((await web.yes(read, { url: `${first.origin}/other` })).error_code).toBe("blocked");
  expect((await web.yes(read, { url: `${first.origin}/detour` })).error_code).toBe("blocked");
  expect(second.requests).toHaveLength(1);
});

test("a blocked host sees nothing, not even a lookup, also behind a redirect", async () => {
  const routes = { "http://a.example/": redirectTo("http://Bad.example./x") };
  const web = await fakeWeb(routes, { blocklist: () => ["BAD.example"] });
  for (const url of ["http://bad.example/", "http://a.example/"]) {
    expect(await web.yes(read, { url })).toMatchObject({
      error_code: "blocked",
      error: expect.stringContaining("blocklist"),
    });
  }
  expect([web.urls(), new Set(web.lookups)]).toEqual([["http://a.example/"], new Set(["a.example"])]);
});

test.each<[string, Route, string, RegExp]>([
  ["a status of 404", reply("", {}, 404), "failed", /HTTP 404/],
  ["a redirect loop", redirectTo("/"), "failed", /10 redirects/],
  ["a redirect to a file", redirectTo("file:///notes.txt"), "failed", /not a web address/],
  ["a broken transfer", (response) => response.write("a", () => response.destroy()), "failed", /connection/],
  [
    "a declared giant",
    (response) => response.writeHead(200, { "content-length": 5e7 }).write("a"),
    "too_large",
    /10 MiB/,
  ],
  ["a compressed giant", reply(gzipSync(Buffer.alloc(5e7)), { "content-encoding": "gzip" }), "too_large", /10 MiB/],
])("%s is an error", async (_name, route, code, message) => {
  const web = await fakeWeb({ "http://a.example/": route });
  const result = await web.no(read, { url: "http://a.example/" });
  expect(result).toMatchObject({ error_code: code, error: expect.stringMatching(message) });
});

test.each([
  ["gzip", gzipSync],
  ["deflate", deflateSync],
  ["br", brotliCompressSync],
])("%s is decompressed", async (encoding, compress) => {
  const web = await fakeWeb({ "http://a.example/": reply(compress("tides"), { "content-encoding": encoding }) });
  expect((await web.no(read, { url: "http://a.example/" })).content.text).toBe("tides");
});

test.each(["file:///notes.txt", "ftp://a.example/", "a.example", "http://me:pw@a.example/"])(
  "%s is refused",
  async (url) => {
    expect((await (await fakeWeb()).yes(read, { url })).error_code).toBe("bad_arguments");
  },
);

test("an unknown name and a closed port are named as such", async () => {
  const web = await fakeWeb({}, { env: {}, lookup: () => Promise.reject(new Error("ENOTFOUND")) });
  expect((await web.yes(read, { url: "http://gone.example/" })).error).toMatch(/gone.example.*name was not found/);
  expect((await web.yes(read, { url: `http://localhost:${await freePort()}/` })).error).toMatch(/ECONNREFUSED/);
});

test("NO_PROXY is honoured, and a proxy may know a name that this device does not", async () => {
  const proxy = await site({ "http://far.example/": "far" });
  const env = { all_proxy: proxy.origin.replace("http://", ""), NO_PROXY: "near.example" };
  const web = await fakeWeb({}, { env, lookup: async () => [] });
  expect((await web.no(read, { url: "http://far.example/" })).content.text).toBe("far");
  expect((await web.no(read, { url: "http://near.example/" })).error).toMatch(/name was not found/);
});

test("a cancel ends a request that hangs", async () => {
  const cancel = new AbortController();
  const web = await fakeWeb({ "http://a.example/": (response) => response.write("a", () => cancel.abort()) });
  expect((await web.no(read, { url: "http://a.example/" }, { signal: cancel.signal })).error_code).toBe("cancelled");
});

test("a site may send more headers than Node allows by default", async () => {
  const route = reply("<p>Hello</p>", { "content-security-policy": "a".repeat(40_000) });
  const [web, local] = [await fakeWeb({ "http://a.example/": route }), await site({ "/": route })];
  for (const url of ["http://a.example/", local.origin])
    expect((await web.yes(read, { url })).content.text).toBe("Hello");
});

test("a proxy variable that cannot be used is named, but not quoted", async () => {
  const web = await fakeWeb({}, { env: { ALL_PROXY: "socks4://ann:hunter2@localhost" }, lookup: async () => [] });
  const { error } = await web.no(read, { url: "http://a.example/" });
  expect(error).toMatch(/^ALL_PROXY is not/);
  expect(error).not.toContain("hunter2");
});

test("cookies last for one chain of redirects, and go only where they belong", async () => {
  const cookies = ["visit=1; Path=/", "other=1; Domain=b.example", "safe=1; Secure"];
  const web = await fakeWeb({
    "http://a.example/": (response, { headers }) =>
      response.writeHead(302, { "set-cookie": cookies, location: headers.cookie ? "http://b.example/" : "/" }).end(),
    "http://b.example/": "High tide",
  });
  for (const _ of [1, 2]) expect((await web.no("read_web_page", { url: "http://a.example/" })).ok).toBe(true);
  expect(web.requests.map(({ headers }) => headers.cookie ?? "")).toEqual(["", "visit=1", "", "", "visit=1", ""]);
});
