// Writing a message: drafts, attachments and voice.
import fs from "node:fs";
import path from "node:path";
import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { installStandIns } from "../../../packages/phone/test/stand-ins.ts";
import { scratch } from "../../../test/scratch.ts";
import { eventually, goTo, see, send, sharedBrowser, startApp, tap } from "./app.ts";
import { inspectBoth } from "./inspect.ts";
import { ASK, lastSent, store } from "./replies.ts";

const { missing, open } = sharedBrowser();
const ICON = path.join(import.meta.dirname, "../web/public/icon.png");
const LEASE = path.join(import.meta.dirname, "../../../packages/documents/test/samples/lease.docx");
const box = (page: Page) => page.getByRole("textbox", { name: "Message" });

/** Picks the files that `files` makes in the page, and taps Send before any has been read. */
const pickAndSend = (page: Page, files: string) =>
  page.evaluate(`(async () => {
    const canvas = new OffscreenCanvas(4000, 3000), noise = new ImageData(4000, 3000);
    new Uint32Array(noise.data.buffer).forEach((_, at, all) => (all[at] = (Math.random() * 2 ** 24) | 0xff000000));
    canvas.getContext("2d").putImageData(noise, 0, 0);
    const photo = await canvas.convertToBlob({ type: "image/jpeg", quality: 0.95 });
    const [picked, input] = [new DataTransfer(), document.querySelector("input[type=file]")];
    for (const file of ${files}) picked.items.add(file);
    input.files = picked.files;
    input.dispatchEvent(new Event("change"));
    document.querySelector("[aria-label=Send]").click();
    return photo.size;
  })()`);

describe.skipIf(missing)("writing a message", { timeout: 180_000 }, () => {
  test("a document and five large photos all go, though Send is tapped at once", async () => {
    const { url, model, device } = await startApp(["Got them."]);
    const page = await open(url);
    await box(page).fill("Look");
    await page.locator("input[type=file]").setInputFiles(LEASE);
    const size = await pickAndSend(page, `[1, 2, 3, 4, 5].map((n) => new File([photo], n + ".jpg", photo))`);
    await page.getByText("Got them.").first().waitFor({ timeout: 90_000 });
    expect(size).toBeGreaterThan(8_000_000);
    expect(lastSent(model).match(/data:image\/jpeg/g)).toHaveLength(5);
    expect(lastSent(model)).toMatch(/Attachments\/lease\.docx.*rent/is);
    expect(fs.readFileSync(device.at("Attachments/lease.docx"))).toEqual(fs.readFileSync(LEASE));
    expect(await page.evaluate(`document.querySelector(".mine .picture").naturalWidth`)).toBe(1600);
    expect(await page.locator(".composer .chip").count()).toBe(0);
  });

  test("a file that is too large is named, those after it stay, and a photo answers a question", async () => {
    const { url, model } = await startApp([ASK, "I see it."]);
    const page = await open(url);
    await send(page, "Go");
    await see(page, "Which one?");
    const film = path.join(scratch({ "film.mp4": "" }), "film.mp4");
    fs.truncateSync(film, 40_000_000);
    await page.locator("input[type=file]").setInputFiles([film, ICON]);
    await see(page, "Not attached: film.mp4.");
    expect(await page.locator(".composer .chip").allTextContents()).toEqual(["icon.png"]);
    await inspectBoth(page, "attachments");
    await send(page, "This one");
    await see(page, "I see it.");
    expect(JSON.stringify(model.requests[1].messages)).toMatch(/This one.*data:image\/jpeg/);
  });

  test("each conversation has its own draft, which outlives a reload", async () => {
    const { url, device } = await startApp();
    await store(device, "trip", ["Hello", "Hi there"]);
    const page = await open(url);
    await box(page).fill("For a new one");
    await page.locator("input[type=file]").setInputFiles(ICON);
    await goTo(page, "chat/trip");
    await see(page, "Hi there");
    expect([await box(page).inputValue(), await page.locator(".chip").count()]).toEqual(["", 0]);
    await box(page).fill("For the trip");
    await goTo(page, "chat");
    await see(page, "icon.png");
    expect(await box(page).inputValue()).toBe("For a new one");
    await goTo(page, "chat/trip");
    await page.reload();
    expect(await box(page).inputValue()).toBe("For the trip");
  });

  test("the browser takes dictation and reads a reply, without its marks and code", async () => {
    const page = await open(
      (await startApp(["**你好。**再见。\n\n```\nls\n```\n\n- 第一步\n  ```\n  make\n  ```\n- 第二步"])).url,
    );
    // A stand-in for the services, which a headless browser lacks.
    await page.addInitScript(`window.spoken = [];
      window.SpeechRecognition = class {
        start() { this.onresult({ results: [[{ transcript: "say hello" }]] }); }
        stop() { this.onend(); }
      };
      speechSynthesis.getVoices = () => [{ lang: "en-GB" }];
      speechSynthesis.speak = (said) => { spoken.push(said.lang + " " + said.text); said.onend(); };`);
    await box(page).fill("Please");
    await page.reload();
    await tap(page, "Dictate");
    await inspectBoth(page, "dictating");
    await tap(page, "Stop dictating");
    expect(await box(page).inputValue()).toBe("Please say hello");
    await tap(page, "Send");
    await tap(page, "Read aloud");
    await eventually(async () =>
      expect(await page.evaluate("spoken")).toEqual(
        ["你好。", "再见。", "第一步", "第二步"].map((text) => `zh-CN ${text}`),
      ),
    );
  });

  test.for([true, false])("in the APK, voice is offered only with Termux:API: %s", async (installed) => {
    const termux = installStandIns(scratch(), { heard: "你好" });
    const { url } = await startApp(["Here is **年度报告.docx**."], {}, installed ? termux.env : {});
    const page = await open("about:blank");
    await page.addInitScript(`window.LyraShell = { takeShare: () => "" }; delete window.speechSynthesis`);
    await page.goto(url);
    await send(page, "Hi");
    await see(page, "This conversation");
    if (!installed) return expect(await page.getByRole("button", { name: /Dictate|Read aloud/ }).count()).toBe(0);
    await tap(page, "Read aloud");
    await eventually(() =>
      expect(termux.asked("tts-speak")).toMatchObject([{ args: ["-l", "en"], input: "Here is 年度报告.docx." }]),
    );
    await tap(page, "Dictate");
    await eventually(async () => expect(await box(page).inputValue()).toBe("你好"));
  });
});
