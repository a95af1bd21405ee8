import fs from "node:fs";
import path from "node:path";
import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { pdf } from "../../../packages/documents/test/pdf.ts";
import { zipOf } from "../../../packages/documents/test/reading.ts";
import { sheetData, workbookOf } from "../../../packages/documents/test/workbooks.ts";
import { requireProgram } from "../../../test/requires.ts";
import { eventually, goTo, see, sharedBrowser, startApp, tap } from "./app.ts";
import { inspectBoth } from "./inspect.ts";

const { missing, open } = sharedBrowser();
const AS_WRITTEN = [
  "120*60*75",
  "- 250.00 refund",
  "# of guests",
  "1) a_b_c `x` C:\\*.txt",
  "7. seventh",
  "> 5 kg",
  "~~10~~ [a](https://example.org)",
];
const HEIC = fs.readFileSync(path.join(import.meta.dirname, "../../../packages/documents/test/pictures/dated.heic"));
const rowAt = (page: Page, index: number) => page.getByRole("row").nth(index).locator("th, td").allTextContents();

const docxOf = (lines: string[]) =>
  zipOf({
    "word/document.xml": `<document><body>${lines.map((line) => `<p><r><t>${line}</t></r></p>`).join("")}</body></document>`,
  });

describe.skipIf(missing)("viewers", { timeout: 240_000 }, () => {
  test("a document's text is shown as it was written, and a workbook as tables that keep their header", async () => {
    const orders = Array.from({ length: 90 }, (_, index) => [
      `Order ${index + 1}`,
      "120*60*75",
      "a | b",
      -index - 0.5,
      "To be left at the door. ".repeat(20),
    ]);
    const book = await workbookOf({
      Orders: sheetData(["Orders of March"], [], ["Name", "Size", "Note", "Sum", "How"], ...orders),
      备注: sheetData(AS_WRITTEN),
      Empty: "",
    });
    const files = { "a.xlsx": book, "a.docx": await docxOf(AS_WRITTEN), "a.pdf": pdf("", ["- 250.00 refund"]) };
    const page = await open((await startApp([], files)).url);
    await goTo(page, "files/a.docx");
    await see(page, "120*60*75");
    expect((await page.locator(".document > *").allTextContents()).join("\n")).toBe(AS_WRITTEN.join("\n"));
    await goTo(page, "files/a.pdf");
    await see(page, "- 250.00 refund");

    await goTo(page, "files/a.xlsx");
    await see(page, "Orders of March");
    const header = ["3", "Name", "Size", "Note", "Sum", "How"];
    expect([await rowAt(page, 1), await rowAt(page, 2)]).toEqual([
      header,
      ["4", "Order 1", "120*60*75", "a | b", "-0.5", expect.stringMatching(/^To be left/)],
    ]);
    await inspectBoth(page, "workbook");
    const note = page.getByText("To be left").first();
    const height = async () => (await note.boundingBox())?.height;
    expect(await height()).toBeLessThan(60);
    await note.click();
    expect(await height()).toBeGreaterThan(200);
    const [last] = await rowAt(page, -1);
    await tap(page, "Next part");
    await see(page, "Order 90");
    expect(await rowAt(page, 0)).toEqual(header);
    expect((await rowAt(page, 1)).slice(0, 2)).toEqual([`${Number(last) + 1}`, `Order ${Number(last) - 2}`]);
    await page.getByText("Order 90").scrollIntoViewIfNeeded();
    expect((await page.getByRole("columnheader", { name: "Name" }).boundingBox())?.y).toBeGreaterThan(0);
    await inspectBoth(page, "workbook-part-2");
    await page.getByLabel("备注").check();
    await eventually(async () => expect(await rowAt(page, 0)).toEqual(["1", ...AS_WRITTEN]));
    await page.getByLabel("Empty").check();
    await see(page, "It is empty.");
  });

  test("Markdown of any length is formatted, and its code is copied with its tabs", async () => {
    const rows = Array.from(
      { length: 3000 },
      (_, index) => `| row ${index} of a table that goes on and on | **x** |\n`,
    );
    const files = {
      "long.md": `| Name | Mark |\n| - | - |\n${rows.join("")}`,
      "make.md": "1. Save\n   ```\n   all:\n   \tcc\n   ```",
    };
    const page = await open((await startApp([], files)).url, { permissions: ["clipboard-read", "clipboard-write"] });
    await goTo(page, "files/long.md");
    await see(page, "Part 1 of 3");
    await tap(page, "Last part");
    await see(page, "row 2999");
    expect(await page.locator("th").allTextContents()).toEqual(["Name", "Mark"]);
    await goTo(page, "files/make.md");
    await tap(page, "Copy");
    await see(page, "Copied");
    expect(await page.evaluate("navigator.clipboard.readText()")).toBe("all:\n\tcc");
  });

  test("an archive lists its entries and unpacks beside itself, and what is no text is offered no encoding", async () => {
    const zip = await zipOf({ "notes/a.txt": "a", "XXXX.txt": "b" });
    // 你好 in GBK, with no flag that says UTF-8.
    const chinese = zip
      .toString("latin1")
      .replaceAll("XXXX", "\xc4\xe3\xba\xc3")
      .replaceAll("\x00\x08\x08\x00", "\x00\x00\x08\x00");
    const files = {
      "a.zip": Buffer.from(chinese, "latin1"),
      "a/mine.txt": "",
      "a.apk": zip,
      "cut.heic": HEIC.subarray(0, 90),
    };
    const { url, device } = await startApp([], files);
    const page = await open("about:blank");
    await page.addInitScript("navigator.share = async ({ files }) => { window.shared = files[0].name; }");
    await page.goto(url);
    await goTo(page, "files/a.zip");
    await see(page, "Some names cannot be read");
    await page.getByLabel("Encoding").selectOption("GB18030");
    await see(page, "你好.txt");
    await inspectBoth(page, "archive");
    await tap(page, "Share");
    await eventually(async () => expect(await page.evaluate("window.shared")).toBe("a.zip"));
    await tap(page, "Unpack");
    await see(page, "Unpacked into a (2)");
    expect([device.text("a (2)/notes/a.txt"), device.text("a (2)/你好.txt")]).toEqual(["a", "b"]);
    await tap(page, "Undo");
    await tap(page, "Approve");
    await eventually(() => expect(device.has("a (2)")).toBe(false));

    for (const name of ["a.apk", "cut.heic"]) {
      await goTo(page, `files/${name}`);
      await page.getByRole("heading", { name }).waitFor();
      await see(page, "This file cannot be shown here.");
      expect(await page.getByLabel("Encoding").count()).toBe(0);
    }
    await inspectBoth(page, "file-unknown");
  });

  test("a file that is no longer there is not offered for download", async () => {
    const page = await open((await startApp()).url);
    for (const name of ["a.txt", "a.docx", "a.zip", "a.png"]) {
      await goTo(page, `files/${name}`);
      await page.getByRole("heading", { name }).waitFor();
      await see(page, "It is no longer here.");
      expect(await page.getByRole("button", { name: /^(Download|Share|Options)/ }).count(), name).toBe(0);
    }
  });

  test.skipIf(!requireProgram("heif-convert", "Install Debian's libheif-examples."))(
    "a HEIC is converted to be seen",
    async () => {
      const page = await open((await startApp([], { "a.heic": HEIC })).url);
      await goTo(page, "files/a.heic");
      await eventually(async () => expect(await page.evaluate("document.images[0]?.naturalWidth")).toBeGreaterThan(0));
    },
  );
});
