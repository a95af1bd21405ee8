import { expect, test } from "vitest";
import { serve } from "../../../../test/serve.ts";
import { webdavConnection } from "./connection.ts";

const group = (props: string, status = "200 OK") =>
  `<d:propstat><d:prop>${props}</d:prop><d:status>HTTP/1.1 ${status}</d:status></d:propstat>`;
const FOLDER = group("<d:resourcetype><d:collection/></d:resourcetype>");
const FILE = group("<d:getcontentlength>3</d:getcontentlength>");

async function open(reply: (url: string) => { items: [string, string][]; link?: string }) {
  const origin = await serve((request, response) => {
    const { items, link } = reply(request.url!);
    const body = items.map(([href, inner]) => `<d:response><d:href>${href}</d:href>${inner}</d:response>`).join("");
    response.writeHead(207, link ? { link } : {}).end(`<d:multistatus xmlns:d="DAV:">${body}</d:multistatus>`);
  });
  return webdavConnection({ account: { id: "nas", url: origin.replace("http", "dav") }, secrets: {} });
}

test.each([
  [group("", "404 Not Found"), undefined],
  ["<d:status>HTTP/1.1 404 Not Found</d:status>", undefined],
  [group("<d:getcontentlength/>", "404 Not Found") + FOLDER, "folder"],
  [group("<d:resourcetype/>", "404 Not Found") + FILE, "file"],
])("each status inside a 207 is heeded: %s", async (inner, kind) => {
  expect((await (await open((url) => ({ items: [[url, inner]] }))).stat("/a"))?.kind).toBe(kind);
});

test("a refusal inside a 207 is not a missing file", async () => {
  await expect((await open((url) => ({ items: [[url, group("", "403 Forbidden")]] }))).stat("/a")).rejects.toThrow(
    /refused.*403/,
  );
});

test("a listing follows its pages, at the account's own address, and not round a circle", async () => {
  const pages = (last?: string) => (url: string) => {
    const page = Number(url.split("=")[1] ?? 0);
    const link = page < 2 ? `</>; rel="prev", <http://proxy.invalid/?page=${page + 1}>; rel="next"` : last;
    return {
      items: [
        ["/", FOLDER],
        [`/a&#38;${page}`, FILE],
      ] as [string, string][],
      link,
    };
  };
  expect((await (await open(pages())).list("/")).map(({ path }) => path)).toEqual(["/a&0", "/a&1", "/a&2"]);
  await expect((await open(pages("<?page=1>; rel=next"))).list("/")).rejects.toThrow(/too many/);
});
