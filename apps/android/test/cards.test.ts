// A card says what was done in a person's words, shows each file, and takes back those that are ticked.
import fs from "node:fs";
import path from "node:path";
import { DatabaseSync } from "node:sqlite";
import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import type { Reply } from "../../../test/scripted-model.ts";
import { eventually, goTo, see, send, sharedBrowser, startApp, tap } from "./app.ts";
import { inspectBoth, speak } from "./inspect.ts";
import { EDIT, lastSent, NOTES, slowReply } from "./replies.ts";

const { missing, open } = sharedBrowser();
const PICTURE = fs.readFileSync(path.join(import.meta.dirname, "../web/public/icon.png"));

const texts = (page: Page, selector: string, expected: unknown[]) =>
  eventually(async () => expect(await page.locator(selector).allTextContents()).toEqual(expected));

/** Too large for undo to keep, and takes no room on the disk. */
function addVideo(file: string): void {
  fs.writeFileSync(file, "");
  fs.truncateSync(file, 3 * 1024 ** 3);
}

describe.skipIf(missing)("cards", { timeout: 300_000 }, () => {
  test("the chat and the log say what was done, in both languages, and reads fold into one line", async () => {
    const read = (path: string): Reply => [["read_file", { path }]];
    const replies: Reply[] = [
      read("trips/kyoto.md"),
      [["rename_move", { from: "a.txt", to: "trips/a.txt" }]],
      [["list_directory", { path: "trips" }]],
      read("b.txt"),
      read("trips/a.txt"),
      [["delete_file_or_folder", { path: "b.txt" }]],
      [["rename_move", { from: "nowhere.txt", to: "x.txt" }]],
      [["get_current_time", {}]],
      "All done.",
    ];
    const { url, api } = await startApp(replies, { "trips/kyoto.md": "Temples", "a.txt": "a\n", "b.txt": "b\n" });
    const page = await open(url);
    await send(page, "Go");
    await tap(page, "Approve");
    await page.getByRole("dialog").getByText("Delete file b.txt").waitFor();
    await tap(page, "Approve");
    await see(page, "All done.");
    const titles = [
      "Read trips/kyoto.md",
      "Moved file a.txt to trips/a.txt",
      "Looked at 3 things",
      "Deleted file b.txt (2 B)",
      "Move or rename",
      "Read the clock",
    ];
    await texts(page, ".call-head b", titles);
    await texts(page, ".change summary", ["trips/a.txtMoved from a.txt", "b.txtDeleted"]);
    expect(await page.locator(".thread").textContent()).not.toMatch(/[a-z]_[a-z]/);
    await page.getByText("Looked at 3 things").click();
    await page.getByText("Read b.txt").click();
    await see(page, "Tool: read_file");
    await inspectBoth(page, "cards");

    await goTo(page, "activity");
    await see(page, "Move or rename: nowhere.txt");
    await see(page, "Moved file a.txt to trips/a.txt");
    await inspectBoth(page, "cards-log");
    const chinese = await open(url, { locale: "zh-CN" });
    await goTo(chinese, "activity");
    await api("tools/set", { name: "web", enabled: false });
    for (const line of ["读取 trips/kyoto.md", "查看时间", "关闭 web"]) await see(chinese, line);
    await eventually(async () =>
      expect((await chinese.locator(".page .row").allTextContents()).join()).not.toMatch(/Read|Move|List|Delete|_/),
    );
  });

  test("a card's error names no tool that only a model can call, which the model is still told of", async () => {
    const calls: Reply = [
      ["write_file", {}],
      ["paint", {}],
      ["read_file", { path: "../a.txt" }],
      ["read_file", { path: "logo.png" }],
      ["run_script", { code: `await tools.write_file({ path: "../b.txt", content: "b" });` }],
    ];
    const { url, model } = await startApp([calls, "No luck."], { "logo.png": PICTURE });
    const page = await open(url);
    await send(page, "Go");
    await see(page, "No luck.");
    await texts(page, ".call-error", [
      "path is missing.",
      'There is no tool "paint".',
      "../a.txt leads outside the workspace.",
      "logo.png is a picture, not text.",
      expect.stringMatching(/b\.txt leads outside the workspace\.\n1 \| [^\n]*$/),
    ]);
    expect(JSON.stringify(model.requests.at(-1).messages.slice(-5))).toMatch(
      /write_file takes path.*list of tools.*global_\*.*view_image.*global_\*/,
    );
    await speak(page, "zh-CN");
    await see(page, "../b.txt 超出了工作区的范围。");
    await see(page, "没有名为“paint”的工具。");
  });

  test("the warning of a lost key is addressed to the person", async () => {
    const overwrite: Reply = [["run_command", { command: "printf 'KEY=[%s]' secret > keys.txt" }]];
    const page = await open((await startApp([overwrite], { "keys.txt": "KEY=sk-scripted-key" })).url);
    await send(page, "Go");
    await tap(page, "Approve");
    await see(page, "A real key in keys.txt was replaced with [secret]. To get it back, undo this change.");
  });

  test("an undo and a redo that the model cannot be told of say so", async () => {
    const { url, device } = await startApp([EDIT, "Swapped."], NOTES);
    const page = await open(url);
    await send(page, "Swap the eggs");
    await tap(page, "Approve");
    await see(page, "This conversation");
    const database = new DatabaseSync(path.join(device.data, "lyra.db"));
    database.exec(`PRAGMA busy_timeout = 20000;
      CREATE TRIGGER no_room BEFORE UPDATE ON conversations WHEN NEW.state -> 'undone' NOT NULL
      BEGIN SELECT raise(FAIL, 'No room.'); END`);
    database.close();
    await tap(page, "Undo");
    await tap(page, "Approve");
    await see(page, "The model will not be told of this. No room.");
    expect(device.text("notes.txt")).toBe("milk\neggs\n");
    await speak(page, "zh-CN");
    await tap(page, "重做");
    await tap(page, "批准");
    await see(page, "模型不会得知此事。");
  });

  test("a script's table and picture can be seen before the yes, and afterwards it is opened, saved and undone", async () => {
    const code = `await tools.write_document({ path: "totals.xlsx", sheets: [{ name: "Totals", rows: [["Kind", "Spent"], ["Tea", 120 * 60]] }] });
await tools.convert_image({ path: "logo.png", to: "small.jpg", max_side: 64 });
await tools.edit_file({ path: "notes.txt", old_content: "eggs", new_content: "bread" });
await tools.delete_file_or_folder({ path: "logo.png" });`;
    const { url, device } = await startApp([[["run_script", { code }]], "Made."], NOTES);
    fs.writeFileSync(device.at("logo.png"), PICTURE);
    const page = await open(url);
    await send(page, "Sum it up");
    const sheet = page.getByRole("dialog");
    await texts(page, "dialog summary", [
      "logo.pngDelete",
      "notes.txtChange+1−1",
      "totals.xlsxCreate",
      "small.jpgCreate",
      "The script's code",
    ]);
    await inspectBoth(page, "script-request");
    for (const name of ["logo.png", "notes.txt", "totals.xlsx", "small.jpg"])
      await sheet.locator("summary").getByText(name).click();
    await sheet.getByRole("cell", { name: "7200" }).waitFor();
    await sheet.getByRole("img", { name: "Picture" }).nth(1).waitFor();
    await see(page, "+bread");
    expect(device.has("totals.xlsx")).toBe(false);
    await inspectBoth(page, "script-request-open");
    await tap(page, "Approve");
    await see(page, "Made.");
    await texts(page, ".call-head b", ["Deleted 1 file, replaced 1 file, created 2 files"]);

    await page.locator(".change summary").getByText("totals.xlsx").click();
    await page.getByRole("cell", { name: "7200" }).waitFor();
    await inspectBoth(page, "script-done");
    await page.getByRole("link", { name: "Open" }).click();
    await page.getByRole("heading", { name: "totals.xlsx" }).waitFor();
    await page.goBack();

    await tap(page, "Save");
    await page.getByLabel("Name").fill("two words");
    await tap(page, "Save");
    await page.locator(".field .problem").getByText("one word").waitFor();
    await inspectBoth(page, "script-save");
    await page.getByLabel("Name").fill("sum-up");
    await tap(page, "Save");
    await see(page, "Run it again with /sum-up");
    expect((await device.lyra(["scripts", "show", "sum-up"])).stdout).toContain("small.jpg");

    await tap(page, "Undo");
    await page.getByRole("checkbox", { name: "totals.xlsx" }).uncheck();
    await inspectBoth(page, "undo-ticks");
    await tap(page, "Undo 3 of 4");
    await texts(page, ".call .badge", ["Undone in part", "Not undone"]);
    expect(fs.readdirSync(device.workspace).sort()).toEqual(["logo.png", "notes.txt", "totals.xlsx"]);
    await tap(page, "Undo");
    await tap(page, "Approve");
    await texts(page, ".call .badge", ["Undone"]);
    expect(device.has("totals.xlsx")).toBe(false);
  });

  test("a sort is undone past a file that was edited and one that was deleted, and what is left can be forgotten", async () => {
    const changes = [{ action: "move", from: ".", glob: "*.txt", to: "texts/" }];
    const files = Object.fromEntries(["a", "b", "c", "d"].map((name) => [`${name}.txt`, name]));
    const { url, device } = await startApp([[["change_files", { changes }]], "Sorted."], files);
    const page = await open(url);
    await send(page, "Sort");
    await tap(page, "Approve");
    await see(page, "Sorted.");
    fs.writeFileSync(device.at("texts/b.txt"), "edited");
    fs.rmSync(device.at("texts/c.txt"));
    await tap(page, "Undo");
    expect(await page.getByRole("checkbox", { name: /texts\/b.txt.*Changed since/ }).isDisabled()).toBe(true);
    await tap(page, "Undo 2 of 4");
    await texts(page, ".call .badge", ["Undone in part", "Not undone", "Not undone"]);
    await texts(page, ".undone .path", ["texts/a.txt", "texts/d.txt"]);
    expect([device.text("a.txt"), device.text("d.txt"), device.text("texts/b.txt")]).toEqual(["a", "d", "edited"]);

    await tap(page, "Undo");
    await tap(page, "Forget it");
    await page.getByRole("checkbox", { name: "I have read" }).check();
    await tap(page, "Approve");
    await page.getByRole("button", { name: "Undo", exact: true }).waitFor({ state: "detached" });
    await texts(page, ".call .badge", ["Undone in part", "Not undone", "Not undone"]);
  });

  test("a large video is warned of only where a command reaches it, and is never shown as brought back", async () => {
    const run = (command: string): Reply => [["run_command", { command }]];
    const { url, device } = await startApp([run("echo hi > hi.txt"), run("rm video.mp4 small.txt"), "Removed."], {
      "small.txt": "small\n",
    });
    addVideo(device.at("video.mp4"));
    const page = await open(url);
    await send(page, "Go");
    await see(page, "Allow this change?");
    expect(await page.getByRole("dialog").textContent()).not.toContain("video.mp4");
    await tap(page, "Approve");
    await see(page, "Take care");
    await see(page, "undo keeps no copy of video.mp4");
    await page.getByRole("checkbox").check();
    await tap(page, "Approve");
    await see(page, "Removed.");
    await page.getByRole("button", { name: "Undo" }).nth(1).click();
    await see(page, "Gone for good: no copy was kept");
    await inspectBoth(page, "undo-lost");
    await tap(page, "Undo 1 of 2");
    await texts(page, ".call .badge", ["OK", "Undone in part", "Gone for good"]);
    await texts(page, ".undone .path", ["small.txt"]);
    expect(device.text("small.txt")).toBe("small\n");
    await inspectBoth(page, "undone-lost");
  });

  test("a picture that was written to shared storage is shown on its card, and shared and opened from there", async () => {
    const replies: Reply[] = [];
    const { url, device, api } = await startApp(replies);
    const to = path.join(device.storage, "small.jpg");
    fs.writeFileSync(path.join(device.storage, "logo.png"), PICTURE);
    replies.push([["global_convert_image", { path: "logo.png", to }]], "Made.");
    const page = await open(url);
    await page.evaluate("window.LyraShell = { takeShare: () => '', share(url, name) { this.shared = [url, name]; } }");
    await send(page, "Shrink it");
    await tap(page, "Approve");
    await page.locator(".change summary").click();
    await page.getByRole("img", { name: "Picture" }).waitFor();
    await tap(page, "Share");
    const [address, name] = await eventually(() => page.evaluate<string[]>("[...LyraShell.shared]"));
    const shared = Buffer.from(await (await fetch(new URL(address, url))).arrayBuffer());
    expect([name, shared]).toEqual(["small.jpg", fs.readFileSync(to)]);
    await page.getByRole("link", { name: "Open" }).click();
    await page.getByRole("img", { name: to }).waitFor();
    expect(await page.getByRole("button", { name: /^Options/ }).count()).toBe(0);
    await inspectBoth(page, "shared-file");
    await page.getByRole("link", { name: "Back" }).click();
    await see(page, "Made.");

    const outside = path.join(import.meta.dirname, "cards.test.ts");
    const link = path.join(device.storage, "link.txt");
    fs.symlinkSync(outside, link);
    for (const name of ["files/link", "files/text", "files/document", "files/picture", "changes/document"])
      for (const path of [outside, link])
        expect(await api(name, { path }), name).toMatchObject({ code: "invalid_path" });
  });

  test("a script shows how far it is while it runs", async () => {
    const code = "for (;;) await tools.get_file_info({ path: '.' });";
    const page = await open((await startApp([[["run_script", { code }]]])).url);
    await send(page, "Go");
    await see(page, /Calls so far: \d/);
    await tap(page, "Stop");
    await see(page, "Cancelled");
  });

  test("Activity says what undo holds, and frees it", async () => {
    const { url, device, api } = await startApp([], { "big.bin": "x".repeat(5 * 1024 * 1024) });
    await device.tool("delete_file_or_folder", { path: "big.bin" });
    const page = await open(url);
    await goTo(page, "activity");
    await see(page, /Undo holds 5(\.\d)? M/);
    await tap(page, "Free this space");
    await page.getByRole("checkbox").check();
    await tap(page, "Approve");
    await page.getByText("Undo holds", { exact: false }).filter({ hasText: "of old" }).waitFor({ state: "detached" });
    expect(await api("changes/held")).toEqual({ bytes: 0 });
  });

  test("a double tap answers one question", async () => {
    const ask = (question: string) => ["ask_user", { question, options: ["Yes", "No"] }] as [string, object];
    const page = await open((await startApp([[ask("Keep the old?"), ask("Delete the new?")], "Noted."])).url);
    await send(page, "Go");
    await page.getByRole("button", { name: "Yes" }).click({ trial: true });
    // The second tap comes as soon as the next question is there.
    await page.evaluate(`new MutationObserver((_, observer) => {
      if (!document.querySelector(".question")?.textContent.includes("Delete")) return;
      document.querySelector(".question button").click();
      observer.disconnect();
    }).observe(document.body, { subtree: true, childList: true })`);
    await tap(page, "Yes");
    await page.locator(".question").getByText("Delete the new?").waitFor();
    await tap(page, "No");
    await see(page, "Noted.");
    await texts(page, ".answered .bubble", ["Yes", "No"]);
  });

  test("a request waits while the person types, and a reason is kept through Back", async () => {
    const slow = slowReply();
    const { url, model } = await startApp([slow.reply, EDIT, "Understood."], NOTES);
    const page = await open(url);
    await send(page, "Go");
    await see(page, "First half");
    await send(page, "Swap the eggs");
    await see(page, "Joins at the next step");
    const box = page.getByRole("textbox", { name: "Message" });
    await box.pressSequentially("and th");
    slow.finish(".");
    await see(page, "Waiting for your yes: 1");
    await page.keyboard.type("en");
    expect(await box.inputValue()).toBe("and then");

    await tap(page, "Waiting for your yes: 1");
    await tap(page, "Reject with a reason");
    await page.getByLabel("Why not").fill("Keep the eggs");
    await tap(page, "Back");
    await tap(page, "Reject with a reason");
    await tap(page, "Reject");
    await see(page, "Understood.");
    expect(lastSent(model)).toContain("Keep the eggs");
  });

  test("a stopped command keeps its command, and its TODO item no longer runs", async () => {
    const calls: Reply = [
      ["set_todo_list", { items: [{ id: "1", text: "Wait", status: "running" }] }],
      ["run_command", { command: "touch begun; echo waiting; sleep 600" }],
    ];
    const page = await open((await startApp([calls])).url);
    await send(page, "Go");
    await tap(page, "Approve");
    await page.locator(".running pre").getByText("waiting").waitFor();
    await page.locator(".todo summary").click();
    await page.locator(".todo .running").waitFor();
    await tap(page, "Stop");
    await see(page, "Cancelled");
    await see(page, "touch begun; echo waiting; sleep 600");
    await page.locator(".todo .pending").waitFor();
  });
});
