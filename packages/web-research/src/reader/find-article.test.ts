import { expect, test } from "vitest";
import { extractPage } from "./extract-page.ts";

const LEAD = "The harbour closes on Monday for a week while divers mend the outer wall, the office said today.";
const prose = (topic: string, count: number, attributes = "") =>
  `<p ${attributes}>The ${topic} is printed each spring, and the office keeps a copy for anyone who asks, rain or shine.</p>`.repeat(
    count,
  );
const story = async (body: string) => {
  const head = `<title>Harbour closes for a week</title><meta name="pubdate" content="2030-01-01"><meta name="description" content="${LEAD}">`;
  return (await extractPage(`${head}<h1>Harbour closes for a week</h1>${body}`, "https://site.example/a")).text;
};

test("a short story is not mistaken for the longer text far below it", async () => {
  const links = '<li><a href="/b">Another page of the site</a>'.repeat(40);
  const text = await story(
    `<div><p>${LEAD}</p>${prose("table", 2)}</div><ul>${links}</ul><div><div><p>Terms</p><div class="content">${prose("licence", 7)}</div></div></div>`,
  );
  expect([text.includes(LEAD), text.includes("licence")]).toEqual([true, false]);
});

test("the box that holds the story stays, whatever it is called", async () => {
  const comments = `<div id="comments">${prose("comment", 14)}</div>`;
  expect(await story(`<div class="post share-enabled"><p>${LEAD}</p>${prose("table", 7)}</div>${comments}`)).toContain(
    LEAD,
  );
});

test("a story that an advert splits is read whole", async () => {
  const part = (body: string) => `<div><div><div class="part">${body}</div></div><div></div></div>`;
  const text = await story(`<div>${part(`<p>${LEAD}</p>${prose("table", 9)}`)}${part(prose("chart", 7))}</div>`);
  expect(text).toMatch(/table.*chart/s);
});
