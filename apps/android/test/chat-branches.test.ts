import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { eventually, see, send, sharedBrowser, startApp, tap } from "./app.ts";
import { inspectBoth, speak } from "./inspect.ts";
import { EDIT, NOTES } from "./replies.ts";

const { missing, open } = sharedBrowser();
const said = (page: Page, expected: string[]) =>
  eventually(async () => expect(await page.locator(".bubble, .prose").allTextContents()).toEqual(expected));

describe.skipIf(missing)("branches", { timeout: 180_000 }, () => {
  test("a retry and an edit are versions of a message, with a way between them", async () => {
    const { url, model } = await startApp(["Hello.", "Red.", "Blue.", "Seven."]);
    const page = await open(url);
    await send(page, "Hi");
    await see(page, "This conversation");
    await send(page, "A colour");
    await said(page, ["Hi", "Hello.", "A colour", "Red."]);
    await tap(page, "Try again");
    await said(page, ["Hi", "Hello.", "A colour", "Blue."]);
    await tap(page, "Edit or rewind");
    await page.getByLabel("Your message").fill("A number");
    await page.getByRole("dialog").getByRole("button", { name: "Send", exact: true }).click();
    await said(page, ["Hi", "Hello.", "A number", "Seven."]);
    expect(JSON.stringify(model.requests.at(-1).messages)).not.toContain("A colour");
    await see(page, "3/3");
    await tap(page, "Previous version");
    await said(page, ["Hi", "Hello.", "A colour", "Blue."]);
    await inspectBoth(page, "versions");
    await tap(page, "Previous version");
    await said(page, ["Hi", "Hello.", "A colour", "Red."]);
  });

  test("a rewind takes the files back only after a yes, and leaves the message to be sent", async () => {
    const { url, device } = await startApp([EDIT, "Swapped."], NOTES);
    const page = await open(url);
    await send(page, "Swap the eggs");
    await tap(page, "Approve");
    await see(page, "Swapped.");
    await tap(page, "Edit or rewind");
    await page.getByLabel("Also take back").check();
    await inspectBoth(page, "rewind");
    await speak(page, "zh-CN");
    await page
      .locator(".taken-back")
      .getByText(/\p{Script=Han}/u)
      .waitFor();
    await speak(page, "en-GB");
    await tap(page, "Rewind to here without sending");
    await tap(page, "Reject");
    await see(page, "The files were not taken back");
    expect(device.text("notes.txt")).toBe("milk\nbread\n");
    await tap(page, "Rewind to here without sending");
    await tap(page, "Approve");
    await said(page, []);
    expect(device.text("notes.txt")).toBe("milk\neggs\n");
    expect(await page.getByRole("textbox", { name: "Message" }).inputValue()).toBe("Swap the eggs");
    await tap(page, "Previous version");
    await page.locator(".change.undone").waitFor();
  });
});
