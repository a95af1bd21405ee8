// The page as a phone holds it. Stand-ins take the place of the Android app, the screen's cut-outs and Termux.
import { createHmac, hash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { candidatesFor } from "../../../packages/runtime/src/features/device-model/candidates.ts";
import { hub } from "../../../packages/runtime/test/hub.ts";
import { scratch } from "../../../test/scratch.ts";
import { freePort } from "../../../test/serve.ts";
import { phone } from "../../cli/test/phone.ts";
import { eventually, goTo, see, send, serveOn, sharedBrowser, startApp, tap } from "./app.ts";
import { inspectBoth } from "./inspect.ts";

const { missing, open } = sharedBrowser();

/** As `Bridge.java`. */
const BRIDGE = `window.LyraShell = {
  waiting: "", asked: [],
  takeShare() { const taken = this.waiting; this.waiting = ""; return taken; },
  save(...given) { this.asked.push(["save", ...given]); },
  share(...given) { this.asked.push(["share", ...given]); },
}`;

/** All that a script of this origin can read of the sign-in. */
const STORED = `new Promise((resolve) => {
  indexedDB.open("lyra").onsuccess = ({ target }) => {
    target.result.transaction("sign-in").objectStore("sign-in").get("keys").onsuccess = ({ target: { result } }) =>
      resolve(JSON.stringify([localStorage, sessionStorage, result, result.proving.extractable, result.passing.extractable]));
  };
})`;

describe.skipIf(missing)("on a phone", { timeout: 240_000 }, () => {
  test("the first load, in Chinese, is under 90 KB gzipped", async () => {
    const { url, origin } = await startApp();
    const page = await open(url, { locale: "zh-CN" });
    await see(page, "想做点什么？");
    const loaded = await page.evaluate<string[]>(`performance.getEntriesByType("resource").map(({ name }) => name)`);
    const files = new Set([
      ...["/", "/worker.js", "/icon.png", "/icon.svg", "/manifest.json"].map((name) => origin + name),
      ...loaded,
    ]);
    let bytes = 0;
    for (const file of [...files].filter((name) => !/\/(api|hello)\b/.test(name))) {
      bytes += gzipSync(await (await fetch(file)).arrayBuffer()).length;
    }
    console.log(`The first load is ${bytes} bytes.`);
    expect(bytes).toBeLessThan(90_000);
    expect(loaded.join()).not.toContain("/later-");
  });

  test("an earlier sign-in goes on, no token is left to read, and a pass ends with its server", async () => {
    const { origin, token, device, port, model, server } = await startApp();
    const storageState = { cookies: [], origins: [{ origin, localStorage: [{ name: "lyra.1.token", value: token }] }] };
    const page = await open(origin, { storageState });
    const [request] = await Promise.all([page.waitForRequest(/api\/memories/), goTo(page, "settings/memories")]);
    const headers = { authorization: (await request.headerValue("authorization"))! };
    const stored = await page.evaluate<string>(STORED);
    expect(stored + headers.authorization).not.toContain(token);
    expect(stored).toMatch(/false,false]$/);
    const status = async () => (await fetch(`${origin}/api/doctor-none`, { headers })).status;
    expect(await status()).toBe(404);

    await page.evaluate("navigator.serviceWorker.ready");
    await page.reload();
    await see(page, "should remember");
    server.child.kill("SIGKILL");
    await server.ended;
    await page.reload();
    await see(page, "Lyra is not running.");
    const again = await serveOn(device, port, model);
    expect(await status()).toBe(401);
    await again.api("memories/save", { content: "Back again" });
    await see(page, "Back again");

    await goTo(page, "settings");
    await tap(page, "Sign out everywhere else");
    await tap(page, "Sign out");
    await see(page, "Done");
    await goTo(page, "settings/memories");
    await page.reload();
    await see(page, "Back again");
    await see(await open(again.url), "not signed in");
  });

  test("the Android app signs in with its own token, hands over shares and picked files, and takes downloads", async () => {
    const { origin, device, port, model } = await startApp(["Got them"], { "账单.csv": "a,b" });
    const token = "0123456789abcdef".repeat(4);
    await device.lyra(["serve", "--no-open", "--port", `${port}`, "--token-stdin"], { input: `${token}\n` });
    const hello = await fetch(`${origin}/hello?nonce=N&id=${hash("sha256", token).slice(0, 8)}`);
    expect(await hello.json()).toEqual({ proof: createHmac("sha256", token).update("N").digest("hex") });
    const page = await open("about:blank");
    await page.addInitScript(BRIDGE);
    await page.goto(`${origin}/#token=${token}`);
    await see(page, "What shall we do?");

    await goTo(page, "files");
    const share = {
      text: "Look at this",
      files: [{ name: "shared.txt", type: "text/plain", data: btoa("from a share") }],
    };
    await page.evaluate(
      `LyraShell.waiting = ${JSON.stringify(JSON.stringify(share))}; dispatchEvent(new Event("lyra-share"))`,
    );
    await see(page, "shared.txt");
    const [picker] = await Promise.all([page.waitForEvent("filechooser"), tap(page, "Attach photos or files")]);
    await picker.setFiles({ name: "picked.txt", mimeType: "text/plain", buffer: Buffer.from("from the picker") });
    await see(page, "picked.txt");
    await tap(page, "Send");
    await see(page, "Got them");
    expect(JSON.stringify(model.requests[0].messages)).toMatch(/from a share.*from the picker/);

    await goTo(page, "files");
    for (const action of ["Download", "Share"]) {
      await page.getByRole("button", { name: "Options for 账单.csv" }).press("Enter");
      await tap(page, action);
      await page.getByRole("dialog").waitFor({ state: "detached" });
    }
    const asked = await page.evaluate<string[][]>("LyraShell.asked");
    const link = expect.stringMatching(/^\/download\/[\w-]+$/);
    expect(asked).toEqual(["save", "share"].map((action) => [action, link, "账单.csv", "text/csv"]));
    expect(await (await fetch(origin + asked[0]![1])).text()).toBe("a,b");
    expect(await page.evaluate("navigator.serviceWorker.getRegistrations()")).toEqual([]);
  });

  test("nothing lies under a cut-out or the gesture bar", async () => {
    const page = await open((await startApp([[["create_folder", { path: "a" }]]])).url);
    const insets = { top: 48, bottom: 34, left: 20, right: 12 };
    await (await page.context().newCDPSession(page)).send("Emulation.setSafeAreaInsetsOverride", { insets });
    async function clear(selector: string) {
      for (const element of await page.locator(selector).filter({ visible: true }).all()) {
        const { x, y, width, height } = (await element.boundingBox())!;
        expect([y >= 48, y + height <= 740 - 34, x >= 20, x + width <= 360 - 12], selector).not.toContain(false);
      }
    }
    await see(page, "What shall we do?");
    await clear(".bar a, .tabs a, .composer");
    await send(page, "Go");
    await see(page, "Reject with a reason");
    await clear("dialog button");
    expect(await page.locator("meta[name=viewport]").getAttribute("content")).toContain("viewport-fit=cover");
  });

  test("a model is set up on the device: installed, downloaded, tried, and a failure can be tried again", async () => {
    const { env, downloads } = await hub({ [candidatesFor()[0]!]: { "m-Q4_K_M.gguf": "GGUF small" } });
    const bin = scratch();
    const [server, standIn] = [path.join(bin, "llama-server"), path.join(import.meta.dirname, "llama-server.cjs")];
    const script = (text: string) => `#!/bin/sh\n${text}\n`;
    fs.writeFileSync(`${server}.new`, script("echo 'error loading model: out of memory' >&2; exit 1"), { mode: 0o755 });
    fs.writeFileSync(path.join(bin, "pkg"), script(`/bin/mv ${server}.new ${server}`), { mode: 0o755 });
    fs.symlinkSync("/bin/sh", path.join(bin, "sh"));
    const port = await freePort();
    const device = phone({}, { ...env, TERMUX_VERSION: "1", PATH: bin, STAND_IN_PORT_FILE: `${server}.port` });
    const page = await open((await serveOn(device, port, { url: env.HF_ENDPOINT })).url);
    await page.getByRole("button", { name: "On this device" }).click();
    await see(page, "pkg install -y llama-cpp");
    expect(downloads).toEqual([]);
    await inspectBoth(page, "on-device");
    await tap(page, "Set it up");
    await see(page, "out of memory");
    fs.writeFileSync(server, script(`NODE_OPTIONS= exec ${process.execPath} ${standIn} ${server}.port "$@"`));
    await tap(page, "Set it up");
    await send(page, "Hi");
    await page.locator(".prose").getByText("Hello from the device").filter({ visible: true }).first().waitFor();
    await eventually(() => expect(downloads).toHaveLength(1));
  });
});
