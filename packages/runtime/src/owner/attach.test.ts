import fs from "node:fs";
import { expect, test } from "vitest";
import { sample } from "../../../documents/test/reading.ts";
import { phone } from "../../test/phone.ts";

const LONG = `${"A line of the log.\n".repeat(5000)}The end.`;

test("a document on the device comes as text, whatever its name, and a locked one says so", async () => {
  const p = phone({ lease: sample("lease.docx"), "a.pdf": sample("locked.pdf"), "b.pdf": sample("scan.pdf") });
  const files = ["lease", "a.pdf", "b.pdf"].map((name) => ({ path: p.at(name) }));
  const { attachments, media } = await (await p.open().owner()).attach("see", files);
  expect(attachments?.map(({ text }) => text)).toEqual(
    [/^# Lease of the boathouse/, /password/, /is a picture/].map((start) => expect.stringMatching(start)),
  );
  expect(media).toHaveLength(1);
});

test("the start of a long file comes with the call that gives the rest", async () => {
  const p = phone({ "log.txt": LONG });
  const lyra = p.open();
  const files = [{ path: p.at("log.txt") }, { name: "sent.txt", bytes: Buffer.from(LONG), transient: true }];
  const { attachments = [] } = await (await lyra.owner()).attach("see", files);
  expect(attachments).toHaveLength(2);
  for (const { text } of attachments) {
    const [, tool, args] = /call (\w+) with (\{.*\})/.exec(text)!;
    expect(text).toContain(LONG.slice(0, JSON.parse(args).offset));
    expect((await lyra.call(tool, JSON.parse(args))).content).toMatchObject({ text: expect.stringMatching(/^A line/) });
  }
});

test("a document from another app is saved and read, and one from a pipe is only read", async () => {
  const p = phone();
  const bytes = sample("budget.xlsx");
  const { attachments } = await (await p.open().owner()).attach("see", [
    { name: "a.xlsx", bytes },
    { name: "b", bytes, transient: true },
  ]);
  expect(attachments?.map(({ text }) => text)).toEqual([
    expect.stringMatching(/Attachments\/a\.xlsx[\s\S]*电费/),
    expect.stringMatching(/^## Sheet/),
  ]);
  expect(fs.readdirSync(p.at("Attachments"))).toEqual(["a.xlsx"]);
});

test("a UTF-16 text from another app reaches the model as its UTF-8 twin would", async () => {
  const owner = await phone().open().owner();
  const wide = (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le");
  const files = [wide("房租 900"), wide("房租 900").swap16(), wide(LONG)].map((bytes) => ({ name: "a.txt", bytes }));
  const { attachments } = await owner.attach("see", files);
  expect(attachments?.map(({ text }) => text)).toEqual(["房租 900", "房租 900", expect.stringContaining("A line of")]);
});
