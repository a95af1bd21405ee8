import { expect, test } from "vitest";
import { serve } from "../../../test/serve.ts";
import { createPageSource } from "./page-source.ts";

const { signal } = new AbortController();
const page = (price: number, noise: number) => `<html><body><nav><a href="/">Visitor ${noise}</a></nav>
  <main><article><h1>Rope</h1><p>${"Good rope for any boat, sold by the metre. ".repeat(20)}</p>
  <p>It costs ${price}. <a href="/buy?token=${noise}">Buy</a></p></article></main><script>n = ${noise}</script></body></html>`;

test("only a change of the main text counts, and an unchanged page is not sent again", async () => {
  let [price, noise] = [5, 1];
  const statuses: number[] = [];
  const url = await serve(({ headers }, response) => {
    const etag = `"${price}-${noise}"`;
    statuses.push(headers["if-none-match"] === etag ? 304 : 200);
    response.writeHead(statuses.at(-1), { etag, "content-type": "text/html" }).end(page(price, noise));
  });
  const source = createPageSource({ url, env: {} });
  let cursor;
  async function found() {
    const checked = await source.check(cursor, signal);
    cursor = checked.cursor;
    return checked.found.length;
  }
  expect([await found(), await found(), statuses]).toEqual([0, 0, [200, 304]]);
  noise++;
  expect(await found()).toBe(0);
  price++;
  expect([await found(), await found(), cursor.text]).toEqual([1, 0, expect.stringContaining("It costs 6.")]);
});

test("an error page is no change, and the server says when to ask again", async () => {
  const url = await serve((_, response) => response.writeHead(429, { "retry-after": "7200" }).end("Slow down"));
  const cursor = { text: "Rope", approved: ["127.0.0.1"] };
  await expect(createPageSource({ url, env: {} }).check(cursor, signal)).rejects.toMatchObject({
    retryAfter: 7_200_000,
  });
});

test("a page that was public cannot come to lead to a private address", async () => {
  const source = createPageSource({ url: await serve((_, response) => response.end("Secret")), env: {} });
  await expect(source.check({ text: "Rope", approved: [] }, signal)).rejects.toMatchObject({ code: "blocked" });
});
