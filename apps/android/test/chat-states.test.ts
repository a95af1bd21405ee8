// What the chat says of a call or a reply is true, also after a kill.
import fs from "node:fs";
import path from "node:path";
import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import type { Reply } from "../../../test/scripted-model.ts";
import { eventually, goTo, see, send, serveOn, sharedBrowser, startApp, tap } from "./app.ts";
import { inspectBoth } from "./inspect.ts";
import { ASK, EDIT, lastSent, NOTES, slowReply } from "./replies.ts";

const { missing, open } = sharedBrowser();
const badges = (page: Page, expected: string[]) =>
  eventually(async () => expect(await page.locator(".call .badge").allTextContents()).toEqual(expected));

async function restart({ server, device, port, model }: Awaited<ReturnType<typeof startApp>>, page: Page) {
  server.child.kill("SIGKILL");
  await server.ended;
  const again = await serveOn(device, port, model);
  await page.reload();
  return again;
}

describe.skipIf(missing)("the chat's states", { timeout: 180_000 }, () => {
  test("calls wait, fail and are refused in words for a person", async () => {
    const calls: Reply = [
      ["run_command", { command: "touch made; exit 1" }],
      ["write_file", { path: "b.txt", content: "b" }],
      ["get_current_time", {}],
    ];
    const page = await open((await startApp([calls, "That is all."])).url);
    await send(page, "Go");
    await badges(page, ["Needs you", "Not started", "Not started"]);
    await tap(page, "Approve");
    await badges(page, ["exit 1", "Needs you", "Not started"]);
    await tap(page, "Reject");
    await badges(page, ["exit 1", "Rejected", "OK"]);
    await see(page, "That is all.");
    await page.locator(".call.ok summary").click();
    await see(page, /time zone: /);
    expect(await page.locator(".thread").textContent()).not.toMatch(/another way|the user|[{}]/);
    await inspectBoth(page, "calls");
  });

  test("an edit that is undone elsewhere says so, adds no chip, and can be redone", async () => {
    const { url, device, model } = await startApp([EDIT, "Swapped.", "Noted."], NOTES);
    const page = await open(url);
    await send(page, "Swap the eggs");
    await tap(page, "Approve");
    await see(page, "Swapped.");
    await device.lyra(["undo", "--yes"]);
    await badges(page, ["Undone"]);
    await send(page, "And now?");
    await see(page, "Noted.");
    expect(lastSent(model)).toContain("undone");
    expect(await page.locator(".chip").count()).toBe(0);
    await inspectBoth(page, "undone");
    await tap(page, "Redo");
    await tap(page, "Approve");
    await badges(page, ["OK"]);
    expect(device.text("notes.txt")).toBe("milk\nbread\n");
  });

  test("a stopped reply and a provider's failure read the same after a restart", async () => {
    const refuse: Reply = (response) =>
      void response.writeHead(402, { "content-type": "application/json" }).end('{"error":{"message":"Out of credit"}}');
    const app = await startApp([slowReply().reply, refuse, "Back again."]);
    const page = await open(app.url);
    await send(page, "Go");
    await see(page, "First half");
    await tap(page, "Stop");
    await see(page, "Stopped before it finished");
    await send(page, "Once more");
    await see(page, "Continue");
    expect(await page.getByText("Out of credit").count()).toBe(1);
    await restart(app, page);
    await see(page, "Stopped before it finished");
    await see(page, "Out of credit");
    await inspectBoth(page, "endings");
    await tap(page, "Continue");
    await see(page, "Back again.");
    expect(await page.locator(".problem").count()).toBe(0);
  });

  test("a message sent while a request waits, and a question, each outlive a kill", async () => {
    const app = await startApp([EDIT, ASK, "Blue it is."], NOTES);
    const page = await open(app.url);
    await send(page, "Swap the eggs");
    await tap(page, "Decide later");
    await send(page, "And paint it");
    await see(page, "Joins at the next step");
    const again = await restart(app, page);
    await tap(page, "Decide later");
    await page.locator(".queued").getByText("And paint it").waitFor();
    await inspectBoth(page, "queued");
    await goTo(page, "conversations");
    await see(page, "Needs you");
    await page.goBack();
    await tap(page, "Waiting for your yes: 1");
    await tap(page, "Approve");
    await see(page, "Which one?");
    expect(lastSent(app.model)).toContain("And paint it");

    await restart({ ...app, ...again }, page);
    await tap(page, "Blue");
    await see(page, "Blue it is.");
    expect(await page.locator(".answered p").allTextContents()).toEqual(["Which one?", "Blue"]);
    expect(await page.getByText("And paint it").count()).toBe(1);
    await inspectBoth(page, "answered");
  });

  test("sorting 200 downloads by month is one card and one undo", async () => {
    const replies: Reply[] = [];
    const { url, device } = await startApp(replies);
    const folder = path.join(device.storage, "Download");
    fs.mkdirSync(folder);
    for (let index = 0; index < 200; index++) {
      const [file, time] = [path.join(folder, `Invoice ${index}.pdf`), new Date(2025, index % 12, 15)];
      fs.writeFileSync(file, String(index));
      fs.utimesSync(file, time, time);
    }
    const changes = [{ action: "move", from: folder, glob: "*", to: `${folder}/{year}-{month}/` }];
    replies.push([["global_change_files", { changes }]], "Sorted into twelve folders.");
    const page = await open(url);
    await send(page, "Sort my downloads by month");
    await page.getByRole("button", { name: "Approve" }).click({ trial: true });
    await inspectBoth(page, "downloads-request");
    await tap(page, "Approve");
    await see(page, "Sorted into");
    await see(page, "Undo");
    expect(fs.readdirSync(folder)).toHaveLength(12);
    expect((await page.locator(".call").boundingBox())?.height).toBeLessThan(200);
    await page.locator(".many > summary").getByText("Moved: 200").click();
    await see(page, "Download/2025-01/Invoice 0.pdf");
    await inspectBoth(page, "downloads-done");
    await tap(page, "Undo");
    await tap(page, "Undo 200 of 200");
    await badges(page, ["Undone"]);
    expect(fs.readdirSync(folder)).toHaveLength(200);
  });
});
