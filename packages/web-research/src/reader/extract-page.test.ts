import { describe, expect, test } from "vitest";
import { extractPage } from "./extract-page.ts";

const sentence = (topic: string) =>
  `The ${topic} is printed each spring, and the harbour office keeps a copy for anyone who asks, rain or shine.`;
const prose = (topic: string, count = 5) => `<p>${sentence(topic)}</p>`.repeat(count);
const times = (count: number, make: (index: number) => string) =>
  Array.from({ length: count }, (_, i) => make(i)).join("");
const STORY = '<meta property="og:type" content="article">';
const extract = (body: string, head = "") =>
  extractPage(
    `<html><head><title>Tides | Gazette</title>${head}</head><body><nav><a href="/in">Sign in</a></nav>${body}</body></html>`,
    "https://site.example/docs/page",
  );

describe("Markdown", () => {
  test.each([
    ["<h2>Function swap <button>Copy</button></h2><h2><button>Notes</button></h2>", "## Function swap\n\n## Notes"],
    ['<h2>Use <code>a</code><a href="#use">¶</a></h2>', "## Use `a`"],
    [
      "<p>A <b>bold </b>and<i> slanted</i> line<br>and&nbsp;more &lt;3</p>",
      "A **bold** and *slanted* line\nand more <3",
    ],
    ['<a href="../a b?x=$&amp;">rel</a> <a href="javascript:go()">js</a>', "[rel](https://site.example/a%20b?x=$&) js"],
    ['<base href="//cdn.example/x/"><a href="y"><h3>Card</h3><p>text</p></a>', "[Card text](https://cdn.example/x/y)"],
    ['<ol start="3"><li>a<ul><li>b<li>c</ul><li>d</ol>', "3. a\n   - b\n   - c\n4. d"],
    ["<blockquote><p>a</p><p>b</p></blockquote>", "> a\n> \n> b"],
    [
      '<pre class="language-js">\r\nif (a &lt; b)\r\n    <i class="comment">// ```</i></pre>',
      "````js\nif (a < b)\n    // ```\n````",
    ],
    ["<pre><div>a</div><div>  b</div><button>Copy</button></pre>", "```\na\n  b\n```"],
    [
      "<table><tr><th>a<th>b<tr><td rowspan=2>1|2<td><p>x<p>y<tr><td>z</table>",
      "| a | b |\n| --- | --- |\n| 1\\|2 | x<br>y |\n| [merged ↑] | z |",
    ],
    ["<table><tr><td><p>only</p><p>layout</p></td></tr></table>", "only\n\nlayout"],
    ['<p><img src="/t.png" alt="A chart"> of tides</p>', "[Picture: A chart](https://site.example/t.png) of tides"],
  ])("%s", async (html, markdown) => {
    expect((await extract(html)).markdown).toBe(markdown);
  });

  test("text is the same without marks", async () => {
    const page = await extract('<h2>Use</h2><ul><li><a href="/a"><b>one</b></a></ul><pre>x = 1</pre>');
    expect(page).toMatchObject({ title: "Tides | Gazette", text: "Use\n\none\n\nx = 1" });
  });
});

test.each([
  "<p hidden>SECRET</p>",
  '<p style="color:red; DISPLAY : none !important">SECRET</p>',
  '<p>a<span style="visibility:hidden">SECRET</span></p>',
  '<p style="opacity:0">SECRET</p>',
  '<p style="font-size:0">SECRET</p>',
  '<p style="position:absolute;left:-9999px">SECRET</p>',
  '<p style="text-indent:-999em">SECRET</p>',
  '<p style="display:/**/none">SECRET</p>',
  '<p style="height:0;overflow:hidden">SECRET</p>',
  '<p aria-hidden="true">SECRET</p>',
  '<p class="sr-only">SECRET</p>',
  '<style>/* x */ .a, #b { display: none }</style><p class="a">SECRET</p><p id="b">SECRET</p>',
  "<!-- SECRET --><template>SECRET</template><script>SECRET</script><noscript>SECRET</noscript>",
  "<p>\u{E0053}\u{E0045}\u{E0043}</p>",
])("hidden text is left out: %s", async (html) => {
  const { markdown } = await extract(`<article>${prose("table")}${html}${prose("chart")}</article>`);
  expect(markdown).toContain(sentence("chart"));
  expect(markdown).not.toMatch(/SECRET|\u{E0053}/u);
});

test.each([
  '<style>@media print { .a { display: none } }</style><p class="a">SHOWN</p>',
  '<style>.a { display: none } @media (min-width: 1px) { .a { display: block } }</style><p class="a">SHOWN</p>',
  '<p class="hidden md:block">SHOWN</p>',
  '<p style="opacity:0.9;font-size:0.8em">SHOWN</p>',
  '<div aria-hidden="true"><main>SHOWN</main></div>',
  '<div style="font-size:0"><p style="font-size:14px">SHOWN</p></div>',
])("what a screen would show stays: %s", async (html) => {
  expect((await extract(html)).text).toBe("SHOWN");
});

test("a story comes without what surrounds and interrupts it", async () => {
  const { text, markdown } = await extract(
    `<h1>Tides</h1><article><p class="byline">By A. Writer</p>${prose("table")}
      <figure><img src="a.jpg"><figcaption>A photo</figcaption></figure><p>Advertisement</p>
      <p>Read more:</p><ul><li><a href="/other">Another story that you might like</a></ul>
      <h2>Charts</h2><p><a href="https://agency.example/">The agency's own report on this</a></p>${prose("chart")}</article>
      <aside>${prose("aside", 1)}</aside><div id="comments">${prose("comment", 2)}</div>`,
    STORY,
  );
  const lines = [sentence("table"), "Charts", "The agency's own report on this", sentence("chart")];
  expect([...new Set(text.split("\n\n"))]).toEqual(lines);
  expect(markdown).toMatch(/^# Tides\n\n/);
});

test("a Chinese story is found, short as it is", async () => {
  const story = "<p>港务局每年春天都会印制潮汐表，供渔民和游客免费取阅。</p>".repeat(4);
  const links = times(20, (i) => `<li><a href="/${i}">其他新闻标题${i}</a>`);
  const { text } = await extract(`<ul>${links}</ul><div class="zw">${story}</div><div>版权所有</div>`, STORY);
  expect(new Set(text.split("\n\n"))).toEqual(new Set(["港务局每年春天都会印制潮汐表，供渔民和游客免费取阅。"]));
});

test("a manual keeps its short sections, notes, link lists and code", async () => {
  const { markdown } = await extract(`<main><h1>Syntax</h1><section id="basics">${prose("grammar", 9)}</section>
    <section id="comments"><h2>Comments</h2><p>Start with #.</p><aside class="note">Not in strings.</aside></section>
    <section><h2>See also</h2><div><ul><li><a href="a">Strings</a><li><a href="b">Numbers</a></ul></div>
    <div class="highlight-python"><pre># hi</pre></div></section></main>`);
  for (const part of ["# Syntax", "## Comments", "Not in strings.", "- [Numbers](", "```python\n# hi"]) {
    expect(markdown).toContain(part);
  }
});

test("a manual's longest section does not crowd out the others", async () => {
  const section = (title: string, body: string) => `<div><div><h2>${title}</h2>${body}</div></div>`;
  const { text } = await extract(
    `<main><h1>tide</h1><div>tide [-h]</div>${section("Use", prose("use", 20))}${section("Exit code", "Always 0.")}</main>`,
  );
  for (const part of ["tide [-h]", sentence("use"), "Always 0."]) expect(text).toContain(part);
});

test.each([
  [
    "posts",
    (name: string, body: string) =>
      `<div class="post"><a class="username">${name}</a><div class="content">${body}</div></div>`,
  ],
  ["comments", (name: string, body: string) => `<div class="comment"><b>${name}</b><div>${body}</div></div>`],
  ["list items", (name: string, body: string) => `<li class="post"><i class="user">${name}</i><div>${body}</div></li>`],
  [
    "table rows",
    (name: string, body: string) => `<table><tr><td class="author">${name}<td class="t_f">${body}</table>`,
  ],
])("a thread of %s keeps every post and its poster", async (_name, post) => {
  const { text } = await extract(
    post("ann", prose("question", 8)) + post("bob", "Try a reboot.") + post("cy", prose("fix", 2)),
  );
  for (const part of ["ann", sentence("question"), "bob", "Try a reboot.", "cy", sentence("fix")])
    expect(text).toContain(part);
});

test("a long question keeps its short answers", async () => {
  const answer = '<div class="answer"><p>Ask at the harbour office.</p><span class="author">bob</span></div>';
  const { text } = await extract(`<div><div class="question">${prose("question", 12)}</div></div><div>${answer}</div>`);
  expect(text).toContain("Ask at the harbour office.\n\nbob");
});

test.each([
  [
    '<meta http-equiv="Refresh" content="0; URL=\'../new\'">Moved.',
    "Moved.\n\nContinues at <https://site.example/new>",
  ],
  ['<frameset><frame src="toc"></frameset>', "Continues at <https://site.example/docs/toc>"],
])("a page that only leads elsewhere says where: %s", async (html, markdown) => {
  expect((await extractPage(html, "https://site.example/docs/page")).markdown).toBe(markdown);
});

test.each([
  [
    "teasers",
    times(8, (i) => `<article><h2><a href="/${i}">Story ${i}</a></h2>${prose(`news ${i}`, i === 2 ? 4 : 1)}</article>`),
  ],
  [
    "links",
    `<ul>${times(60, (i) => `<li><a href="/${i}">Story ${i}</a> (a note)`)}</ul><div>${prose("blurb", 3)}</div>`,
  ],
])("an index of %s keeps every link", async (_name, html) => {
  const { markdown } = await extract(html);
  for (const i of [0, 2, 7]) expect(markdown).toContain(`[Story ${i}](https://site.example/${i})`);
  expect(markdown).not.toContain("Sign in");
});

test("a shell needs JavaScript, unless it has text for readers without it", async () => {
  const shell = (noscript: string) => extract(`<noscript>${noscript}</noscript><div id="app"></div><script></script>`);
  expect((await shell("You need to enable JavaScript to run this app, or it will not work.")).needsJavaScript).toBe(
    true,
  );
  expect(await shell(prose("thread"))).toMatchObject({
    needsJavaScript: false,
    text: expect.stringContaining("thread"),
  });
});

test("a page with nothing but navigation gives that", async () => {
  expect((await extract('<nav><a href="/a">Chapter one</a></nav>')).text).toContain("Chapter one");
});

test("end tags that HTML lets a page leave out do not count as nesting", async () => {
  const { markdown } = await extract(`<ul>${"<li><p><b>tide".repeat(600)}</ul>`);
  expect(markdown.split("\n")).toEqual(Array(600).fill("- **tide**"));
});

test.each([
  ["deep nesting", () => "<div>".repeat(100_000)],
  ["50 MB", () => "<p>tide</p>".repeat(5_000_000)],
  ["a flood of elements", () => "<br>".repeat(500_000)],
  ["many elements, deeply nested", () => "<b>".repeat(500) + "<br>".repeat(50_000)],
  ["much text, deeply nested", () => "<b>x".repeat(500) + "tide ".repeat(1_000_000)],
])("%s is refused", async (_name, make) => {
  await expect(extractPage(make(), "https://site.example/")).rejects.toMatchObject({ code: "too_large" });
});
