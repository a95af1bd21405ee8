import fs from "node:fs";
import path from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import type { Reply } from "../../../test/scripted-model.ts";
import { serve } from "../../../test/serve.ts";
import { eventually, goTo, see, send, serveOn, sharedBrowser, startApp, tap } from "./app.ts";
import { EDIT, lastSent, NOTES, slowReply } from "./replies.ts";

const { missing, open } = sharedBrowser();

describe.skipIf(missing)("the chat", () => {
  test("first run sets up a model, and the token leaves the address", async () => {
    const { url, token, model } = await startApp(
      ["OK", "Hello there"],
      {},
      { LYRA_API: "", LYRA_BASE_URL: "", LYRA_MODEL: "", LYRA_API_KEY: "" },
    );
    const page = await open(url);
    await page.getByRole("button", { name: "Any compatible URL" }).click();
    expect(page.url()).not.toContain(token);
    await page.getByLabel("Base URL").fill(model.url);
    await page.getByLabel("API key").fill("sk-a-key-of-my-own");
    await tap(page, "Continue");
    await tap(page, "Try it and save");
    await send(page, "Hi");
    await see(page, "Hello there");
    expect(await page.context().cookies()).toEqual([]);
  });

  test("a change is shown as a diff, approved for always after a reload, undone, and its rule revoked", async () => {
    const { url, device } = await startApp([EDIT, "Swapped."], NOTES);
    const page = await open(url);
    await send(page, "Swap the eggs");
    await see(page, "Allow this change?");
    await page.reload();
    expect(await page.getByRole("dialog").locator(".added").textContent()).toBe("+bread");
    expect(device.text("notes.txt")).toBe("milk\neggs\n");
    await page.getByRole("radio", { name: "Always" }).check();
    await see(page, "Create, change and move, but not delete");
    await tap(page, "Approve");
    await see(page, "Swapped.");
    expect(device.text("notes.txt")).toBe("milk\nbread\n");
    await page.locator(".change summary").click();
    await see(page, "-eggs");

    await tap(page, "Undo");
    await see(page, "-bread");
    await tap(page, "Approve");
    await page.getByRole("button", { name: "Undo" }).waitFor({ state: "detached" });
    expect(device.text("notes.txt")).toBe("milk\neggs\n");

    await goTo(page, "tools/rules");
    await tap(page, "Revoke");
    await see(page, "No standing rules");
  });

  test("a rejection's reason reaches the model", async () => {
    const { url, device, model } = await startApp([EDIT, "Understood."], NOTES);
    const page = await open(url);
    await send(page, "Swap the eggs");
    await tap(page, "Reject with a reason");
    await page.getByLabel("Why not").fill("Keep the eggs");
    await tap(page, "Reject");
    await see(page, "Understood.");
    await see(page, "Rejected");
    expect(lastSent(model)).toContain("Keep the eggs");
    expect(device.text("notes.txt")).toBe("milk\neggs\n");
  });

  test("a tool switched off in mid-run does not run, even after a yes", async () => {
    const { url, device } = await startApp([EDIT, "I cannot."], NOTES);
    const page = await open(url);
    await send(page, "Swap the eggs");
    await tap(page, "Decide later");
    await page.getByRole("link", { name: "Tools" }).click();
    await page.getByText("Workspace files").click();
    await page.getByRole("switch", { name: "Edit file", exact: true }).click();
    await page.getByRole("switch", { name: "Edit file", exact: true, checked: false }).waitFor();
    await tap(page, "Waiting for your yes: 1");
    await tap(page, "Approve");
    await page.getByRole("link", { name: "Chat" }).click();
    await see(page, "Switched off");
    expect(device.text("notes.txt")).toBe("milk\neggs\n");
  });

  test("a destructive command takes two steps, and shows its exit code", async () => {
    const { url, device } = await startApp([[["run_command", { command: "rm -r old; exit 3" }]]], { "old/a": "" });
    const page = await open(url);
    await send(page, "Clear up");
    await page.getByRole("button", { name: "Reject", exact: true }).click({ trial: true });
    expect(await page.getByRole("button", { name: "Approve" }).isDisabled()).toBe(true);
    expect(await page.getByRole("radio").count()).toBe(0);
    await page.getByRole("checkbox").check();
    await tap(page, "Approve");
    await eventually(async () => expect(await page.locator(".call .badge").allTextContents()).toEqual(["exit 3"]));
    expect(device.has("old")).toBe(false);
  });

  test("a request outlives a killed server, and its run carries on once answered", async () => {
    const { url, device, server, port, model } = await startApp([EDIT, "Swapped."], NOTES);
    const page = await open(url);
    await send(page, "Swap the eggs");
    await see(page, "Allow this change?");
    server.child.kill("SIGKILL");
    await page.locator(".offline").waitFor();
    await serveOn(device, port, model);
    await tap(page, "Approve");
    await see(page, "Swapped.");
    expect(device.text("notes.txt")).toBe("milk\nbread\n");
  });

  test("a schedule's request arrives in the sheet on any screen", async () => {
    const { url, device } = await startApp([EDIT], NOTES);
    onTestFinished(async () => void (await device.lyra(["service", "stop"])));
    const page = await open(url);
    await goTo(page, "settings");
    const task = { action: "create", title: "Shopping", prompt: "Swap the eggs", schedule_type: "once" };
    const { content } = await device.tool("manage_scheduled_tasks", { ...task, run_at: "2099-01-01 09:00" });
    await device.tool("manage_scheduled_tasks", { action: "run", task_id: content.task_id });
    await see(page, "From: Schedule");
    await tap(page, "Approve");
    await eventually(() => expect(device.text("notes.txt")).toBe("milk\nbread\n"));
  });

  test("a reply in flight and a question survive a reload, and typing joins the run", async () => {
    const slow = slowReply();
    const ask: Reply = [["ask_user", { question: "Which one?", options: ["Red", "Blue"] }]];
    const { url, model } = await startApp([slow.reply, ask, "Blue it is."]);
    const page = await open(url);
    await send(page, "Go");
    await see(page, "First half");
    await send(page, "And paint it");
    await see(page, "Joins at the next step");
    await page.reload();
    await page.getByText("Reasoning").click();
    await see(page, "Pondering");
    slow.finish(", second half");
    await see(page, "First half, second half");
    await see(page, "Which one?");
    expect(lastSent(model)).toContain("And paint it");
    await page.reload();
    await tap(page, "Blue");
    await see(page, "Blue it is.");
    expect(lastSent(model)).toContain("Blue");
  });

  test("Stop ends a run and keeps what was said; the conversation can be found, renamed and deleted", async () => {
    const page = await open((await startApp([slowReply().reply])).url);
    await send(page, "Go");
    await see(page, "First half");
    await tap(page, "Stop");
    await page.getByRole("button", { name: "Stop" }).waitFor({ state: "detached" });
    await goTo(page, "conversations");
    await page.getByRole("searchbox").fill("HALF");
    await see(page, "First half");
    await tap(page, "Options for Go");
    await page.getByLabel("Title").fill("Halves");
    await tap(page, "Rename");
    await tap(page, "Options for Halves");
    await tap(page, "Delete");
    await see(page, "Delete this conversation?");
    await tap(page, "Delete");
    await see(page, "Nothing matches.");
  });

  test("hostile text stays text, and loads nothing", async () => {
    const fetched: unknown[] = [];
    const other = await serve((request, response) => response.end(String(fetched.push(request.url))));
    const markup = `<img src="${other}/a" onerror="document.title='x'"><script>document.title='x'</script>`;
    const text = `${markup}\n\n![pixel](${other}/b) [run](javascript:alert(1)) a\u202Eb`;
    const { url } = await startApp([[["read_file", { path: "page.html" }]], text], { "page.html": markup });
    const page = await open(url);
    await send(page, markup);
    await see(page, "a\\u{202E}b");
    await page.getByText("Read page.html").click();
    await page.locator(".call pre").getByText(markup).waitFor();
    expect(await page.locator(".prose").textContent()).toContain(markup);
    expect(await page.locator(".prose a").allTextContents()).toEqual(["Picture: pixel"]);
    expect(await page.locator("body img, body script").count()).toBe(0);
    await goTo(page, "files/page.html");
    await see(page, markup);
    expect(fetched).toEqual([]);
  });

  test("shares land in the message box unsent, and each kind of file reaches the model", async () => {
    const { url, model, device } = await startApp(["Got them."], { "Attachments/scan.pdf": "older" });
    const page = await open(url);
    // The page has stored its sign-in once it can list something.
    await goTo(page, "files");
    await see(page, "Attachments");
    await page.evaluate("navigator.serviceWorker.ready");
    // A share arrives with the app closed. One that is still starting would take it before the reload.
    const address = page.url();
    await page.goto(new URL("/manifest.json", address).href);
    await page.evaluate(`(async () => {
      const body = new FormData();
      body.set("text", "Look https://example.com/a");
      body.set("url", "https://example.com/a");
      body.set("files", new File(["a,b"], "table.csv"));
      await fetch("/share", { method: "POST", body });
    })()`);
    await page.goto(address);
    await see(page, "table.csv");
    const share = JSON.stringify({
      text: "and this",
      files: [{ name: "scan.pdf", type: "application/pdf", data: "AP8=" }],
    });
    await page.evaluate(
      `window.LyraShell = { takeShare: () => ${JSON.stringify(share)} }; dispatchEvent(new Event("lyra-share"))`,
    );
    await see(page, "scan.pdf");
    await page.locator("input[type=file]").setInputFiles(path.join(import.meta.dirname, "../web/public/icon.png"));
    await see(page, "icon.png");
    expect(await page.getByRole("textbox").inputValue()).toBe("Look https://example.com/a\nand this");
    expect(model.requests).toEqual([]);

    await tap(page, "Send");
    await see(page, "Got them.");
    for (const part of ["a,b", "Attachments/scan (2).pdf", "data:image/jpeg"]) expect(lastSent(model)).toContain(part);
    expect([...fs.readFileSync(device.at("Attachments/scan (2).pdf"))]).toEqual([0, 255]);
  });
});
