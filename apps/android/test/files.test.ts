import fs from "node:fs";
import path from "node:path";
import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { eventually, follow, goTo, see, sharedBrowser, startApp, tap } from "./app.ts";
import { inspectBoth } from "./inspect.ts";

const { missing, open } = sharedBrowser();
const sample = (name: string) =>
  fs.readFileSync(path.join(import.meta.dirname, "../../../packages/documents/test/samples", name));
const names = (page: Page) => page.locator(".row-text > span").allTextContents();
/** 你好, then a Windows line end and "a". */
const GBK = Buffer.from("c4e3bac30d0a610d0a", "hex");

/** Two seconds of silence. */
function wav() {
  const head = "52494646a43e000057415645666d74201000000001000100401f0000401f00000100080064617461803e0000";
  return Buffer.concat([Buffer.from(head, "hex"), Buffer.alloc(16_000, 128)]);
}

describe.skipIf(missing)("Files", { timeout: 240_000 }, () => {
  test("a folder of any size is sorted, searched and fresh, and keeps one's place", async () => {
    const many = Array.from({ length: 620 }, (_, index) => [`big/n${index + 1}.txt`, "x"]);
    const small = { "b10.txt": "the rent is due", "b9.txt": "x".repeat(5000), "z/发票 1%.md": "# 发票", "big/z/a": "" };
    const { url, device } = await startApp([], { ...Object.fromEntries(many), ...small });
    fs.utimesSync(device.at("b10.txt"), new Date("2099-03-08"), new Date("2099-03-08"));
    const page = await open(url);
    await goTo(page, "files");
    await eventually(async () => expect(await names(page)).toEqual(["big", "z", "b9.txt", "b10.txt"]));
    await see(page, /Mar 2099.* · 15 B/);
    await inspectBoth(page, "files");
    await page.getByLabel("Newest").check();
    await eventually(async () => expect((await names(page))[0]).toBe("b10.txt"));
    await page.getByLabel("Name").check();
    fs.writeFileSync(device.at("from-another-app.txt"), "");
    await see(page, "from-another-app.txt");

    await follow(page, "big");
    await see(page, "Items: 621");
    expect((await names(page)).slice(0, 4)).toEqual(["z", "n1.txt", "n2.txt", "n3.txt"]);
    await tap(page, "Next part");
    await eventually(async () => expect((await names(page))[0]).toBe("n500.txt"));
    await follow(page, "n600.txt");
    await follow(page, "Back");
    await see(page, "Part 2 of 2");
    const top = async () => (await page.getByText("n600.txt").boundingBox())?.y;
    await eventually(async () => expect(await top()).toBeLessThan(740));

    await follow(page, "Back");
    await see(page, "from-another-app.txt");
    // Searching contents first reads every file.
    fs.rmSync(device.at("big"), { recursive: true });
    await page.getByRole("searchbox").fill("发票");
    await follow(page, "发票 1%.md");
    await page.getByRole("heading", { name: "发票", exact: true }).waitFor();
    await page.goBack();
    expect(await page.getByRole("searchbox").inputValue()).toBe("发票");
    await page.getByLabel("Contents").check();
    await page.getByRole("searchbox").fill("rent");
    await see(page, "the rent is due");
    fs.writeFileSync(device.at("song.lrc"), GBK);
    fs.writeFileSync(device.at("scan.pdf"), sample("scan.pdf"));
    await page.getByRole("searchbox").fill("你好");
    await see(page, "Nothing matches in what could be searched.");
    expect((await names(page)).sort()).toEqual(["scan.pdf", "song.lrc"]);
    await inspectBoth(page, "files-search");
  });

  test("documents, sound, pictures, other encodings and long logs open", async () => {
    const log = Array.from({ length: 60_000 }, (_, index) => `第 ${index} 行 of the log\n`).join("");
    const documents = ["lease.docx", "budget.xlsx", "locked.pdf"].map((name) => [name, sample(name)]);
    const icon = fs.readFileSync(path.join(import.meta.dirname, "../web/public/icon.png"));
    const others = { "a.wav": wav(), "a.png": icon, "gbk.txt": GBK, "run.log": log, "a.md": "# Plan\n\n- **one**" };
    const { url, device } = await startApp([], { ...Object.fromEntries(documents), ...others });
    const page = await open(url);
    await goTo(page, "files/a.md");
    await page.locator("li strong").waitFor();
    await inspectBoth(page, "file-markdown");
    await goTo(page, "files/lease.docx");
    await page.locator(".document").getByText(/rent/i).first().waitFor();
    await inspectBoth(page, "file-document");
    await goTo(page, "files/budget.xlsx");
    await page.getByRole("table").first().waitFor();
    await inspectBoth(page, "file-sheet");
    await goTo(page, "files/locked.pdf");
    await page.getByLabel("Password").fill("not it");
    await tap(page, "Open");
    await see(page, "does not open it");
    await goTo(page, "files/a.png");
    await eventually(async () => expect(await page.evaluate("document.images[0]?.naturalWidth")).toBeGreaterThan(0));
    await goTo(page, "files/a.wav");
    await eventually(async () => expect(await page.evaluate(`document.querySelector("audio")?.duration`)).toBe(2));
    await inspectBoth(page, "file-audio");
    await goTo(page, "files/gbk.txt");
    await see(page, "choose its encoding");
    await inspectBoth(page, "file-encoding");
    await page.getByLabel("Encoding").selectOption("GB18030");
    await see(page, "你好");

    await goTo(page, "files/run.log");
    await see(page, "第 59999 行");
    fs.appendFileSync(device.at("run.log"), "one more\n");
    await see(page, "one more");
    const below = `(({ scrollHeight, scrollTop, clientHeight }) => scrollHeight - scrollTop - clientHeight)(document.querySelector(".page"))`;
    await eventually(async () => expect(await page.evaluate(below)).toBeLessThan(2));
    await inspectBoth(page, "file-log");
    await tap(page, "First part");
    await see(page, "第 0 行");
  });

  test("an edit keeps the encoding and line ends, notices another's change, and can be undone", async () => {
    const { url, device, api } = await startApp([], { "gbk.txt": GBK });
    await api("tools/set", { name: "files", enabled: false });
    const page = await open(url);
    await goTo(page, "files/gbk.txt");
    await page.getByLabel("Encoding").selectOption("GB18030");
    await tap(page, "Edit");
    await page.getByRole("textbox").fill("你好\nb\n好\n");
    await inspectBoth(page, "file-editor");
    await follow(page, "Back");
    await follow(page, "gbk.txt");
    expect(await page.getByRole("textbox").inputValue()).toBe("你好\nb\n好\n");
    fs.appendFileSync(device.at("gbk.txt"), "z\r\n");
    await tap(page, "Save");
    await tap(page, "Replace");
    await see(page, "Saved gbk.txt");
    expect(fs.readFileSync(device.at("gbk.txt"), "hex")).toBe("c4e3bac30d0a620d0abac30d0a");
    await tap(page, "Undo");
    await tap(page, "Approve");
    await eventually(() => expect(device.text("gbk.txt")).toMatch(/a\r\nz\r\n$/));
  });

  test("an edit outlives its file, in the file's own form", async () => {
    const wide = (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le");
    const { url, device, api } = await startApp([], { "in/a.txt": wide("一\r\n"), "mixed.txt": "a\r\nb\nc\r\nd\n" });
    const page = await open(url);
    await goTo(page, "files/in/a.txt");
    await tap(page, "Edit");
    await page.getByRole("textbox").fill("一\n二\n");
    fs.renameSync(device.at("in"), device.at("out"));
    await goTo(page, "files");
    await see(page, "Not saved yet");
    await inspectBoth(page, "files-unsaved");
    await follow(page, "in/a.txt");
    expect(await page.getByRole("textbox").inputValue()).toBe("一\n二\n");
    await tap(page, "Save");
    await see(page, "It was moved or deleted");
    await tap(page, "Save as new");
    await see(page, "Saved a.txt");
    expect(["in", "out"].map((folder) => fs.readFileSync(device.at(`${folder}/a.txt`)))).toEqual(
      ["一\r\n二\r\n", "一\r\n"].map(wide),
    );

    await goTo(page, "files/mixed.txt");
    await tap(page, "Edit");
    await page.getByRole("textbox").fill("A\nb\nc\nD\n");
    await tap(page, "Save");
    await see(page, "Saved mixed.txt");
    expect(device.text("mixed.txt")).toBe("A\r\nb\nc\r\nD\n");

    const form = { byteOrderMark: true, crlf: false };
    expect(await api("files/save-new", { path: "mixed.txt", text: "x", form })).toMatchObject({
      path: "mixed (2).txt",
    });
    expect(fs.readFileSync(device.at("mixed (2).txt"), "hex")).toBe("efbbbf78");
  });

  test("uploads keep their names, and one Undo takes back all of them", async () => {
    const { url, device } = await startApp();
    const given = [".env", `${"Contract between the landlord and the tenant ".repeat(3)}.pdf`];
    const page = await open(url);
    await goTo(page, "files");
    await tap(page, "Add");
    const [picker] = await Promise.all([page.waitForEvent("filechooser"), tap(page, "Upload files")]);
    await picker.setFiles(given.map((name) => ({ name, mimeType: "text/plain", buffer: Buffer.from("x") })));
    await see(page, "Files saved: 2");
    expect(given.map((name) => device.has(name))).toEqual([true, true]);
    await tap(page, "Undo");
    await tap(page, "Approve");
    await see(page, /^Undone$/);
    expect(given.map((name) => device.has(name))).toEqual([false, false]);
  });

  test("files past the limit of a message go up and come down whole; renaming and deleting are the owner's", async () => {
    const { url, device, api } = await startApp([], { "in/a.txt": "old", "b.txt": "b" });
    const large = path.join(device.root, "录像.bin");
    fs.writeFileSync(large, Buffer.alloc(60 << 20, "lyra"));
    fs.writeFileSync(path.join(device.root, "a.txt"), "new");
    const page = await open(url);
    await goTo(page, "files/in/");
    await tap(page, "Add");
    await inspectBoth(page, "files-add");
    const [picker] = await Promise.all([page.waitForEvent("filechooser"), tap(page, "Upload files")]);
    await picker.setFiles([large, path.join(device.root, "a.txt")]);
    await see(page, "Files saved: 2");
    expect([device.text("in/a.txt"), device.text("in/a (2).txt")]).toEqual(["old", "new"]);
    await tap(page, "Options for 录像.bin");
    await inspectBoth(page, "files-options");
    const [download] = await Promise.all([page.waitForEvent("download"), tap(page, "Download")]);
    expect(download.suggestedFilename()).toBe("录像.bin");
    expect(fs.readFileSync(await download.path()).equals(fs.readFileSync(large))).toBe(true);

    await goTo(page, "files");
    await tap(page, "Options for b.txt");
    await page.getByRole("textbox", { name: "Name" }).fill("in/a.txt");
    await tap(page, "Rename");
    await see(page, "in/a.txt already exists");
    await page.getByRole("textbox", { name: "Name" }).fill("c.txt");
    await tap(page, "Rename");
    await see(page, "Renamed to c.txt");
    await tap(page, "Options for in");
    await tap(page, "Delete");
    await tap(page, "Reject");
    await see(page, "You said no");
    await tap(page, "Options for in");
    await tap(page, "Delete");
    await tap(page, "Approve");
    await see(page, "Deleted in");
    expect(device.has("in")).toBe(false);
    await tap(page, "Undo");
    await tap(page, "Approve");
    await eventually(() => expect(device.text("in/a.txt")).toBe("old"));
    await api("files/rename", { path: "in", name: "moved" });
    await goTo(page, "files/moved/");
    await tap(page, "Options for a (2).txt");
    await tap(page, "History");
    await see(page, /in\/a \(2\)\.txt \(3 B\)/);
    expect(new Set((await api("audit/search")).map(({ from }: any) => from))).toEqual(new Set(["owner"]));
  });
});
