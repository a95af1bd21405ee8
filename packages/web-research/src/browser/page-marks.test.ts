import { describe, expect, test } from "vitest";
import { browsing, noChromium, SLOW } from "../../test/fake-browsing.ts";
import { reply } from "../../test/fake-web.ts";

const url = "http://shop.test/";
const BODY = `<p><span class="was">90</span>60 for 10<sup>5</sup></p><a href="/x"><span class="was">9</span>6</a>
  <p><math><mfrac><mn>1</mn><mn>2</mn></mfrac></math> <img alt="A map"></p><ol class="clauses" start="3"><li>Rent</ol>
  <table><tr><td rowspan=2>a<td colspan=2>b<tr><td>c<td>d<tr><td><td>e<td>f</table>`;
const routes = (page: string) => ({
  [url]: `<link rel="stylesheet" href="/css">${page}`,
  [`${url}css`]: reply(".was { text-decoration: line-through } .clauses { list-style: lower-alpha }", {
    "content-type": "text/css",
  }),
});

describe.skipIf(noChromium)("what styles do to a page's text", SLOW, () => {
  test("is marked in the browser's text", async () => {
    const web = await browsing(routes(BODY));
    expect((await web.ok("browser_open", { url })).text.split("\n")).toEqual([
      ...["~~90~~60 for 10⁵", '1. link "~~9~~6"', "(1/2) [Picture: A map]", "c) Rent"],
      ...["a | b | [merged ←]", "[merged ↑] | c | d", "| e | f"],
    ]);
  });

  test("is marked in a page that its scripts write", async () => {
    const web = await browsing(routes(`<div id="app"></div><script>app.innerHTML = ${JSON.stringify(BODY)}</script>`));
    const page = JSON.stringify(await web.ok("read_web_page", { url }));
    for (const part of ["~~90~~60 for 10⁵", "(1/2)", "c. Rent", "[merged ↑]"]) expect(page).toContain(part);
  });
});
