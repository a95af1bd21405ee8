import { notePrivate } from "@lyra/platform";
import { expect, test } from "vitest";
import { fakeWeb, type Route, redirectTo, reply, site } from "../../test/fake-web.ts";

const endpoints = {
  duckduckgo: "http://duck.example/",
  bing: "http://bing.example/",
  brave: "http://brave.example/",
  tavily: "http://tavily.example/",
};
const duckRow = (href: string, classes = "web-result") => `<div class="result ${classes} ">
  <h2 class="result__title"> <a class="result__a" href="${href}">Tides &amp; times</a></h2>
  <a class="result__snippet" href="${href}">High <b>tide</b>\n at six</a></div>`;
const duckLink = (url: string) => `//duckduckgo.com/l/?uddg=${encodeURIComponent(url)}&amp;rut=1`;
const bingRow = (href: string) => `<li class="b_algo" data-id iid=SERP.1><div><a href="${href}">site</a></div>
  <h2><a href="${href}">Tides &amp; times</a></h2><p><span class="algoSlug_icon">WEB</span>High tide at six</p></li>`;
const bingLink = (url: string) => `https://www.bing.com/ck/a?!&amp;u=a1${Buffer.from(url).toString("base64url")}`;
const challenge = reply('<form id="challenge-form"><div class="anomaly-modal__title">Ducks?</div></form>', {}, 202);
const hit = (url: string) => ({ title: "Tides & times", url, snippet: "High tide at six" });
const json = (value: unknown) => reply(JSON.stringify(value));

async function search(routes: Partial<Record<keyof typeof endpoints, Route>>, settings = {}, args = {}) {
  const byUrl = Object.entries(routes).map(([name, route]) => [(endpoints as any)[name], route]);
  const options = { search: () => ({ endpoints, ...settings }), blocklist: () => ["*.spam.example"] };
  const web = await fakeWeb(Object.fromEntries(byUrl), options);
  return { web, ...(await web.no("web_search", { query: "潮汐 & tides", ...args })) };
}

test("DuckDuckGo's links are unwrapped, and ads, repeats and blocked hosts dropped", async () => {
  const rows = [
    duckRow("https://ad.example/", "web-result result--ad"),
    duckRow(duckLink("https://duckduckgo.com/y.js?ad_domain=ad.example")),
    duckRow(duckLink("https://www.spam.example/")),
    duckRow(duckLink("javascript:alert(1)")),
    duckRow(duckLink("http://a.example/?x=1&y=%20")),
    duckRow("http://b.example/"),
    duckRow("http://b.example/"),
  ];
  const { content, web } = await search({ duckduckgo: rows.join("") });
  expect(content.results).toEqual([hit("http://a.example/?x=1&y=%20"), hit("http://b.example/")]);
  expect(content.note).toMatch(/1 left out by the user's blocklist/);
  expect(new URLSearchParams(web.requests[0]!.body).get("q")).toBe("潮汐 & tides");

  notePrivate(web.state, "account 44719920");
  expect((await web.no("web_search", { query: "more tides" })).ok).toBe(true);
  await web.no("read_web_page", { url: "http://b.example/" });
  expect(web.asked).toEqual([]);
  expect((await web.no("web_search", { query: "whose is 4471 9920" })).error_code).toBe("rejected");
  expect(web.asked).toMatchObject([{ grants: [{ action: "send-private-data", scope: "search engines" }] }]);
  expect(JSON.stringify(web.requests)).not.toContain("4471");
});

test.each<[string, Route]>([
  ["a challenge", challenge],
  ["a 403", reply("", {}, 403)],
  ["an empty page", ""],
  ["a redirect", redirectTo("http://elsewhere.example/")],
])("after %s, Bing is asked", async (_name, duckduckgo) => {
  const bing = [bingLink("https://a.example/潮"), "https://www.bing.com/aclk?x", bingLink("https://x.spam.example/")];
  const { content, web } = await search({ duckduckgo, bing: bing.map(bingRow).join("") });
  expect(content).toMatchObject({ engine: "Bing", results: [hit("https://a.example/%E6%BD%AE")] });
  expect(web.requests).toHaveLength(2);
});

test("a refusal by all is an error, and no results is not", async () => {
  const refused = await search({ duckduckgo: challenge, bing: "<ol id=b_results></ol>" });
  expect(refused).toMatchObject({ ok: false, error: expect.stringMatching(/refused.*DuckDuckGo.*challenge.*Bing/) });
  const none = await search({ duckduckgo: '<div class="result web-result result--no-result">No results.</div>' });
  expect(none).toMatchObject({ ok: true, content: { results: [] } });
});

test("a cut list says so", async () => {
  const { content } = await search(
    { duckduckgo: duckRow("http://a.example") + duckRow("http://b.example") },
    {},
    { limit: 1 },
  );
  expect(content).toMatchObject({ results: [hit("http://a.example/")], note: "1 more with a higher limit." });
});

test("the owner's SearXNG may be at a private address", async () => {
  const results = [{ title: "Tides & times", url: "http://a.example/", content: "High tide at six" }];
  const searxng = await site({ "/sx/search": json({ results }) });
  const { content } = await search({}, { searxngUrl: `${searxng.origin}/sx/` });
  expect(content).toEqual({ engine: "SearXNG", results: [hit("http://a.example/")] });
  expect(searxng.urls()[0]).toMatch(/format=json/);
});

test("Brave and Tavily each get their own key, and a failed one is reported", async () => {
  const row = { title: "Tides & times", url: "http://a.example/" };
  const keys = { braveKey: "brave-key", tavilyKey: "tavily-key" };
  const brave = await search(
    { brave: json({ web: { results: [{ ...row, description: "High <b>tide</b> at six" }] } }) },
    keys,
  );
  expect(brave.content).toEqual({ engine: "Brave", results: [hit(row.url)] });

  const tavily = json({ results: [{ ...row, content: "High tide at six" }] });
  const { content, web } = await search({ brave: reply("", {}, 401), tavily }, keys);
  expect(content).toEqual({ engine: "Tavily", results: [hit(row.url)], note: "Brave: HTTP 401. Check the key." });
  expect(web.requests.map(({ headers }) => [headers["x-subscription-token"], headers.authorization])).toEqual([
    ["brave-key", undefined],
    [undefined, "Bearer tavily-key"],
  ]);
});

test.each([
  ["TÍDES in Westport", true],
  ["the ferry timetable", true],
  ["how to mend the anchor", false],
  ["潮汐表 查询", false],
])("Bing's results for %s are taken only if they share a term with it", async (query, ok) => {
  const result = await search({ duckduckgo: challenge, bing: bingRow("https://ferry.example/") }, {}, { query });
  expect(result).toMatchObject({ ok, error: ok ? "" : expect.stringContaining("some other query") });
});
