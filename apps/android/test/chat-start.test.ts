// The empty chat, and what becomes of a conversation in the list.
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { installStandIns } from "../../../packages/phone/test/stand-ins.ts";
import { scratch } from "../../../test/scratch.ts";
import { eventually, goTo, see, send, sharedBrowser, startApp, tap } from "./app.ts";
import { inspectBoth } from "./inspect.ts";
import { ASK } from "./replies.ts";

const { missing, open } = sharedBrowser();
const ICON = path.join(import.meta.dirname, "../web/public/icon.png");
const textFile = { name: "Packing list.txt", mimeType: "text/plain", buffer: Buffer.from("socks") };

describe.skipIf(missing)("starting and finding conversations", { timeout: 180_000 }, () => {
  test("the empty chat offers only jobs that can work here, and a tap sends nothing", async () => {
    const { url, api, device, model } = await startApp(
      [],
      {},
      { ...installStandIns(scratch()).env, TERMUX_VERSION: "0.118" },
    );
    const ideas = async () => (await api("chat/ideas")).join("\n");
    expect(await ideas()).not.toMatch(/Downloads|emails|my server|photos/);
    fs.mkdirSync(path.join(device.storage, "Download"));
    fs.mkdirSync(path.join(device.storage, "DCIM"));
    await api("tools/set", { name: "web", enabled: false });
    expect(await ideas()).toMatch(/Downloads.*text messages.*photos/s);
    expect(await ideas()).not.toMatch(/news|trip/);
    const page = await open(url);
    await tap(page, "Tidy my Downloads folder");
    expect(await page.getByRole("textbox").inputValue()).toBe("Tidy my Downloads folder");
    expect(model.requests).toEqual([]);
  });

  test("an open chat's next request follows a new memory, and a skill that is added and removed", async () => {
    const skill = { "ferns/SKILL.md": "---\nname: ferns\ndescription: Water the ferns\n---\nWeekly." };
    const { url, api, device, model } = await startApp(["One.", "Two.", "Three."], skill);
    const page = await open(url);
    async function systemAt(reply: string): Promise<string> {
      await send(page, "Go on");
      await see(page, reply);
      return model.requests.at(-1).messages[0].content;
    }
    await systemAt("One.");
    await api("memories/save", { content: "Likes oat milk" });
    await device.lyra(["skills", "add", device.at("ferns")]);
    const told = await systemAt("Two.");
    for (const part of ["Likes oat milk", "Water the ferns"]) expect(told).toContain(part);
    await api("skills/remove", { id: "ferns" });
    expect(await systemAt("Three.")).not.toContain("ferns");
  });

  test("files alone title a chat, and come back to the box after a rewind", async () => {
    const { url, model } = await startApp(["Seen.", "Seen again."]);
    const page = await open(url);
    await page.locator("input[type=file]").setInputFiles(ICON);
    await page.locator("input[type=file]").setInputFiles(textFile);
    await tap(page, "Send");
    await see(page, "This conversation");
    await page.getByRole("heading", { name: "icon.png, Packing list.txt" }).waitFor();
    expect(await page.locator(".bubble").count()).toBe(0);
    await tap(page, "Edit or rewind");
    await tap(page, "Rewind to here without sending");
    await page.getByRole("button", { name: "Remove Packing list.txt" }).waitFor();
    await inspectBoth(page, "rewound-files");
    await tap(page, "Remove icon.png");
    await send(page, "And now?");
    await see(page, "Seen again.");
    const sent = JSON.stringify(model.requests[1].messages.slice(1));
    expect([/And now.*Packing list\.txt.*socks/.test(sent), sent.includes("image/")]).toEqual([true, false]);
  });

  test("a chat and its versions are one row, which is found, renamed and deleted as one", async () => {
    const { url, device } = await startApp(["First.", "Second.", ASK, "北京的天气很好。"]);
    const page = await open(url);
    await page.locator("input[type=file]").setInputFiles(textFile);
    await send(page, "Hello");
    await see(page, "First.");
    await tap(page, "Try again");
    await see(page, "Second.");
    await tap(page, "Try again");
    await see(page, "Which one?");
    await send(page, "Turquoise");
    await see(page, "天气很好");
    for (const [query, marked] of [
      ["turquoise", ["Turquoise"]],
      ["packing", ["Packing"]],
      ["北京天气", ["北京", "天气"]],
    ] as const) {
      await goTo(page, `conversations/${query}`);
      await page.getByRole("link", { name: new RegExp(`Hello.*${marked[0]}`) }).click();
      await eventually(async () =>
        expect(await page.evaluate(`[...CSS.highlights.get("match")].map(String)`)).toEqual(marked),
      );
    }
    await goTo(page, "conversations");
    await see(page, "3 versions");
    expect(await page.locator(".row").count()).toBe(1);
    await tap(page, "Options for Hello");
    await page.getByLabel("Title").fill("Weather");
    await tap(page, "Rename");
    await tap(page, "Options for Weather");
    expect((await device.lyra(["history"])).stdout.match(/Weather/g)).toHaveLength(3);
    await tap(page, "Delete");
    await see(page, "All 3 of its versions are deleted.");
    await inspectBoth(page, "delete-versions");
    await tap(page, "Delete");
    await see(page, "No conversations yet.");
    expect((await device.lyra(["history", "--json"])).stdout).toBe("");
  });
});
