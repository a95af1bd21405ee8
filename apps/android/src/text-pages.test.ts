import path from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../../test/scratch.ts";
import { readPage } from "./text-pages.ts";

const fileOf = (bytes: Buffer) => ({ real: path.join(scratch({ a: bytes }), "a"), shown: "a", size: bytes.length });
const LINES = Array.from({ length: 30_000 }, (_, index) => `第${index}行 上😀\r\n`).join("");
const ONE_LINE = "没有换行😀".repeat(30_000);

test.each([
  ["UTF-8", LINES, Buffer.from(LINES)],
  ["UTF-8 with a mark", LINES, Buffer.from(`\uFEFF${LINES}`)],
  ["UTF-16", LINES, Buffer.from(`\uFEFF${LINES}`, "utf16le")],
  ["one long line", ONE_LINE, Buffer.from(ONE_LINE)],
])("the pages of %s add up to the whole", async (_, text, bytes) => {
  const file = fileOf(bytes);
  const { pages } = await readPage(file, {});
  const all = await Promise.all(Array.from({ length: pages }, (_, page) => readPage(file, { page })));
  expect(pages).toBeGreaterThan(2);
  expect(all.map((page) => page.text).join("") === text).toBe(true);
});

test("what is not UTF-8 needs its encoding named", async () => {
  const file = fileOf(Buffer.from("c4e3bac3", "hex"));
  await expect(readPage(file, {})).rejects.toMatchObject({ code: "not_text" });
  await expect(readPage(file, { encoding: "nope" })).rejects.toMatchObject({ code: "bad_arguments" });
  expect((await readPage(file, { encoding: "gb18030" })).text).toBe("你好");
});
