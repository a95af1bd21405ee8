// What the person is told about a reply stays by it, and what a run asks can be answered.
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { scratch } from "../../../test/scratch.ts";
import type { Reply } from "../../../test/scripted-model.ts";
import { freePort } from "../../../test/serve.ts";
import { phone } from "../../cli/test/phone.ts";
import { eventually, goTo, see, send, serveOn, sharedBrowser, startApp, tap } from "./app.ts";
import { inspectBoth } from "./inspect.ts";
import { slowReply } from "./replies.ts";

const { missing, open } = sharedBrowser();
const ICON = path.join(import.meta.dirname, "../web/public/icon.png");
const NO_MODEL = { LYRA_API: undefined, LYRA_BASE_URL: undefined, LYRA_MODEL: undefined, LYRA_API_KEY: undefined };

const ending =
  (content: string, finish_reason: string, usage?: object): Reply =>
  (response) =>
    void response
      .writeHead(200, { "content-type": "text/event-stream" })
      .end(`data: ${JSON.stringify({ choices: [{ index: 0, delta: { content }, finish_reason }], usage })}\n\n`);
const refusing =
  (status: number, message: string): Reply =>
  (response) =>
    void response
      .writeHead(status, { "content-type": "application/json", "retry-after": "0" })
      .end(JSON.stringify({ error: { message } }));
const configure = ({ data }: { data: string }, settings: object) => {
  fs.mkdirSync(data, { recursive: true });
  fs.writeFileSync(path.join(data, "config.json"), JSON.stringify(settings));
};

function withFallback(baseUrl: string) {
  const profile = { api: "openai-chat", baseUrl };
  const models = { main: { ...profile, model: "m", fallback: "spare" }, spare: { ...profile, model: "s" } };
  return { model: "main", models };
}

describe.skipIf(missing)("notices and questions", { timeout: 240_000 }, () => {
  test("each notice stays by its reply, once, through a kill and a backup", async () => {
    const down = Array(6).fill(refusing(503, "Down"));
    const replies = [ending("One", "length"), ending("", "stop"), ...down, "Three", refusing(400, "No image"), "Four"];
    const { url, device, model, server, port } = await startApp([...replies, slowReply().reply], {}, NO_MODEL);
    configure(device, withFallback(model.url));
    const page = await open(url);
    const expected = [
      /^One.*reached the output limit/,
      /^The model's reply was empty/,
      /^Three.*m is unavailable, so its fallback s takes over/,
      /^Four.*without the pictures.*No image/,
    ];
    const noted = (count: number) =>
      eventually(async () => {
        const replies = await page.locator(".message:has(.cut-short):not(.live)").allTextContents();
        expect(replies).toEqual(expected.slice(0, count).map((pattern) => expect.stringMatching(pattern)));
        expect(await page.locator(".live > small, .live .working").allTextContents()).toEqual([]);
      });
    for (const count of [1, 2, 3, 4]) {
      if (count === 4) await page.locator("input[type=file]").setInputFiles(ICON);
      await send(page, `Message ${count}`);
      await noted(count);
    }
    await send(page, "Message 5");
    await see(page, "First half");
    server.child.kill("SIGKILL");
    await server.ended;
    const { api } = await serveOn(device, port, model);
    await page.reload();
    await noted(4);
    await see(page, "Lyra was closed before it finished.");
    await inspectBoth(page, "notices");
    expect(JSON.stringify(model.requests.at(-1))).not.toMatch(/takes over|output limit/);

    const [{ id }] = await api("conversations/list", { limit: 1 });
    const other = phone();
    const [zip, input] = [other.at("b.zip"), "a long passphrase\n"];
    await device.lyra(["backup", "export", zip, "--passphrase-stdin"], { input });
    await other.lyra(["backup", "import", zip, "--passphrase-stdin", "--yes"], { input });
    expect((await other.lyra(["history", "show", id])).stdout).toMatch(/Three\s+\*\(m is unavailable/);
  });

  test("a notice is not folded away with a run of reads", async () => {
    const read: Reply = [["list_directory", { path: "." }]];
    const down = Array(6).fill(refusing(503, "Down"));
    const { url, device, model } = await startApp([read, read, ...down, read, "Empty."], {}, NO_MODEL);
    configure(device, withFallback(model.url));
    const page = await open(url);
    await send(page, "Look");
    await see(page, "This conversation");
    await see(page, "its fallback s takes over");
  });

  test.each([false, true])("a message is kept if the device's model fails to load (killed: %s)", async (killed) => {
    const script = `#!/bin/sh\n[ "$1" = -m ] || exit 0\nwhile [ ! -e "$HOME/go" ]; do sleep 0.1; [ -d "$HOME" ] || exit; done\necho "error: out of memory" >&2; exit 1\n`;
    const bin = scratch({ "llama-server": script, "m.gguf": "GGUF" });
    fs.chmodSync(path.join(bin, "llama-server"), 0o755);
    const device = phone({}, { PATH: `${bin}:${process.env.PATH}` });
    const local = { api: "openai-chat", baseUrl: `file://${bin}/m.gguf`, model: "m" };
    configure(device, { model: "local", models: { local } });
    const nowhere = { url: "http://127.0.0.1:1" };
    const { url, api, server, port } = await serveOn(device, await freePort(), nowhere);
    const page = await open(url);
    await send(page, "A long letter");
    await page.locator(".bubble.queued").waitFor();
    if (killed) {
      server.child.kill("SIGKILL");
      await server.ended;
      await serveOn(device, port, nowhere);
      await goTo(page, "conversations");
      await page.getByRole("link", { name: /A long letter/ }).click();
      await inspectBoth(page, "kept-message");
      await tap(page, "Continue");
    }
    fs.writeFileSync(path.join(device.root, "go"), "");
    await see(page, "out of memory");
    await page.reload();
    await see(page, "Continue");
    expect(await page.locator(".bubble").allTextContents()).toEqual(["A long letter"]);
    expect(await page.getByText("out of memory").count()).toBe(1);
    expect(await api("conversations/list", { limit: 5 })).toMatchObject([
      { title: "A long letter", length: killed ? 0 : 1 },
    ]);
  });

  test("at the spending cap the run asks, stops on a no, and goes on after a yes", async () => {
    const { url, device, model } = await startApp([
      ending("Dear.", "stop", { prompt_tokens: 9, cost: 1.2 }),
      "On we go.",
    ]);
    configure(device, { dailyDollars: 1 });
    const page = await open(url);
    await send(page, "One");
    await see(page, "This conversation");
    await send(page, "Two");
    await see(page, "Spend up to $1.00 more today?");
    await page.reload();
    await inspectBoth(page, "cap-question");
    await tap(page, "Stop here");
    await see(page, "The work so far is kept.");
    expect(model.requests).toHaveLength(1);
    await tap(page, "Continue");
    await tap(page, "Go on spending");
    await see(page, "On we go.");
  });
});
