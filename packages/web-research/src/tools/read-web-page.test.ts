import { expect, test } from "vitest";
import { pdf } from "../../../documents/test/pdf.ts";
import { fakeWeb, type Route, redirectTo, reply } from "../../test/fake-web.ts";

const url = "http://a.example/";
const typed = (type: string, body: string | Uint8Array) => reply(body, { "content-type": type });
const gbk = (head = "") => Buffer.from(`${head}<p>\xc4\xe3\xba\xc3</p>`, "latin1");

async function read(route: Route) {
  return (await fakeWeb({ [url]: route })).no("read_web_page", { url });
}

test.each<[string, Route]>([
  ["the header", typed("text/html; Charset=GBK", gbk())],
  ["a meta element", typed("text/html", gbk('<meta charset="gb2312">'))],
  ["a late meta element", typed("text/html", gbk(`<!--${" ".repeat(5000)}--><meta charset="gbk">`))],
  ["the header before a meta element", typed("text/html;charset=gbk", gbk('<meta charset="utf-8">'))],
  ["a byte order mark", typed("text/html; charset=gbk", Buffer.from("\uFEFF<p>你好</p>", "utf16le"))],
  ["a byte order mark in plain text", typed("text/plain", Buffer.from("\uFEFF你好", "utf16le"))],
  ["nothing, as UTF-8", reply("<p>你好</p>")],
])("the charset comes from %s", async (_name, route) => {
  expect((await read(route)).content.text).toBe("你好");
});

test.each([
  ["text/plain", '<meta charset="gbk"> é <b>as is</b>'],
  ["application/json", '{"id": 12345678901234567890}'],
])("%s is given as it is", async (type, text) => {
  expect((await read(typed(type, text))).content).toEqual({ url, title: "", text });
});

test("without a reader of documents, a PDF is refused with the next step", async () => {
  const web = await fakeWeb({ [url]: typed("application/pdf", pdf("", ["High at six"])) }, { readDocument: undefined });
  const result = await web.no("read_web_page", { url });
  expect(result).toMatchObject({ error_code: "not_text", error: expect.stringContaining("download_file") });
});

test("a PDF is read page by page, whatever it is labelled", async () => {
  const { content } = await read(typed("application/octet-stream", pdf("Tides", ["High at six", "Low at noon"])));
  expect(content).toEqual({ url, title: "Tides", text: "## Page 1\n\nHigh at six\n\n## Page 2\n\nLow at noon" });
});

test("what is missing is said", async () => {
  expect((await read(typed("application/pdf", pdf("", [{ draws: "0 0 99 99 re f" }])))).content.note).toMatch(/scan/);
  expect((await read('<div id="root"></div><script src="app.js"></script>')).content.note).toMatch(/JavaScript/);
});

test.each([
  ["image/png", "PNG"],
  ["application/zip", "PK\x03\x04\0\0"],
  ["application/pdf", "%PDF-1.4 and no more"],
])("unreadable %s points to download_file", async (type, body) => {
  expect(await read(typed(type, body))).toMatchObject({
    error_code: "not_text",
    error: expect.stringContaining("download_file"),
  });
});

test.each(["A line of the tide table.\n", "🌊", "x🌊"])(
  "a long page of %j comes in pieces of one version",
  async (unit) => {
    let text = unit.repeat(Math.ceil(40_000 / unit.length));
    const whole = text;
    const web = await fakeWeb({ [url]: (response) => typed("text/plain", text)(response) });
    const pieces: string[] = [];
    for (let offset = 0; offset !== undefined; text = "changed") {
      const { content } = await web.no("read_web_page", { url, offset });
      pieces.push(content.text);
      offset = content.next_offset;
    }
    expect(pieces.join("")).toBe(whole);
    expect(pieces.map((piece) => piece.isWellFormed())).toEqual([true, true, true]);
    expect(web.requests).toHaveLength(1);
    expect((await web.no("read_web_page", { url, offset: 1e6 })).error_code).toBe("bad_arguments");
    expect((await web.no("read_web_page", { url })).content.text).toBe("changed");
  },
);

test("only pages that this conversation has read can be sources", async () => {
  const web = await fakeWeb({ [url]: redirectTo("/final"), [`${url}final`]: '<a href="/link">link</a>' });
  const mark = (link: string, more = {}) => web.no("mark_web_sources", { sources: [{ title: "T", url: link }] }, more);
  expect((await mark(url)).error).toMatch(/Not read/);
  await web.no("read_web_page", { url });
  await web.no("read_web_page", { url: `${url}missing` });
  for (const link of [`${url}link`, `${url}missing`]) expect((await mark(link)).ok).toBe(false);
  expect((await mark(url, { state: {} })).ok).toBe(false);
  for (const link of ["HTTP://A.example", url, `${url}final#anything`]) await mark(link);
  expect(web.state.sources).toEqual([
    { title: "T", url },
    { title: "T", url: `${url}final` },
  ]);
});
