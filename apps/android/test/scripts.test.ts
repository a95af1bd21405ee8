import path from "node:path";
import { describe, expect, test } from "vitest";
import { openScriptStore } from "../../../packages/scripts/src/store.ts";
import { freePort } from "../../../test/serve.ts";
import { type Phone, phone } from "../../cli/test/phone.ts";
import { eventually, goTo, see, send, serveOn, sharedBrowser, startApp, tap } from "./app.ts";
import { inspectBoth } from "./inspect.ts";

const { missing, open } = sharedBrowser();
const code = `await tools.write_file({ path: "note.txt", content: input?.text ?? "plain" });
return { notes_written: 1 };`;
const save = (device: Phone, name = "note") =>
  openScriptStore(path.join(device.env.LYRA_HOME, "scripts")).save({ name, description: "Writes a note", code });

const holds = (device: Phone, text: string) => eventually(() => expect(device.text("note.txt")).toBe(text));

describe.skipIf(missing)("saved scripts", { timeout: 180_000 }, () => {
  test("with no model, its address runs nothing, Run asks, and the request outlives a kill", async () => {
    const [device, port, nowhere] = [phone(), await freePort(), { url: "http://127.0.0.1:1" }];
    save(device);
    const { url, api, server } = await serveOn(device, port, nowhere);
    const page = await open(url);
    await goTo(page, "scripts/note");
    await page.getByText("Its code").click();
    await inspectBoth(page, "script");
    expect(await api("conversations/list", { limit: 5 })).toEqual([]);
    await page.getByLabel("Input").fill("text");
    await tap(page, "Run");
    await see(page, "A script's input is JSON");
    await page.getByLabel("Input").fill('{"text":"typed"}');
    await tap(page, "Run");
    await page.getByRole("button", { name: "Approve" }).waitFor();
    server.child.kill("SIGKILL");
    await see(page, "Lyra is not running.");
    await serveOn(device, port, nowhere);
    await page.locator(".offline").waitFor({ state: "detached" });
    expect(device.has("note.txt")).toBe(false);
    await tap(page, "Approve");
    await holds(device, "typed");
    await page.getByRole("button", { name: "Undo" }).waitFor();
    await see(page, "notes written: 1");
    await inspectBoth(page, "script-ran");
    expect(
      await page
        .locator(".problem")
        .or(page.getByRole("button", { name: "Continue" }))
        .count(),
    ).toBe(0);

    await tap(page, "Undo");
    await tap(page, "Approve");
    await eventually(() => expect(device.has("note.txt")).toBe(false));
    await goTo(page, "chat");
    await tap(page, "note");
    await tap(page, "Approve");
    await holds(device, "plain");

    await goTo(page, "chat");
    await page.getByRole("link", { name: "All scripts" }).click();
    await see(page, "Writes a note");
    await inspectBoth(page, "scripts");
    await page.getByRole("link", { name: /note/ }).click();
    await tap(page, "Delete");
    await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
    await see(page, "No scripts yet");
  });

  test("in the Android app it goes on the home screen, whose shortcut only opens its page", async () => {
    const { url, device, api } = await startApp();
    save(device, "整理");
    const page = await open("about:blank");
    await page.addInitScript(
      `window.LyraShell = { added: [], takeShare: () => "", addShortcut(name) { return this.added.push(name) === 1; } }`,
    );
    // The addresses that `Place.java` makes.
    await page.goto(`${url}&script=${encodeURIComponent("整理")}`);
    await tap(page, "Add to home screen");
    expect(await page.evaluate("LyraShell.added")).toEqual(["整理"]);
    await inspectBoth(page, "script-shortcut");
    await tap(page, "Add to home screen");
    await see(page, "takes no shortcuts");
    expect(await api("conversations/list", { limit: 5 })).toEqual([]);

    await tap(page, "Run");
    await tap(page, "Approve");
    await holds(device, "plain");
    await page.goto(`${url}&chat=`);
    await see(page, "What shall we do?");
    await page.goto(`${url}&script=${encodeURIComponent("整理")}`);
    await see(page, "Its code");
    expect(page.url()).not.toContain("token");
  });

  test("/NAME asks no model, a later message's model knows of it, and a path is no name", async () => {
    const { url, device, model } = await startApp(["It is a folder."]);
    save(device);
    const page = await open(url);
    await page.getByRole("button", { name: "note", exact: true }).waitFor();
    await page.locator(".ideas button").first().waitFor();
    await inspectBoth(page, "empty-chat");
    await page.getByRole("textbox").fill("/n");
    await see(page, "Writes a note");
    await inspectBoth(page, "script-names");
    await page.getByRole("button", { name: /^\/note/ }).click();
    expect(await page.getByRole("textbox").inputValue()).toBe("/note ");
    await send(page, "/nite");
    await see(page, 'There is no script "nite". The saved ones are: note');
    await send(page, "/Note");
    await tap(page, "Approve");
    await holds(device, "plain");
    expect(model.requests).toEqual([]);
    await send(page, "/sdcard is what?");
    await see(page, "It is a folder.");
    expect(model.requests[0].messages.map(({ role }) => role)).toEqual(["system", "user", "assistant", "tool", "user"]);
  });
});
