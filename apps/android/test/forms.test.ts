import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { oauthServer } from "../../../packages/remote-services/test/oauth-server.ts";
import { freePort, serve } from "../../../test/serve.ts";
import { phone } from "../../cli/test/phone.ts";
import { blames, closeSheet, eventually, field, goTo, see, serveOn, sharedBrowser, startApp, tap } from "./app.ts";
import { inspectBoth } from "./inspect.ts";

const { missing, open } = sharedBrowser();

/** A WebDAV server that takes one password. */
function webdav(password: string) {
  const folder = `<multistatus xmlns="DAV:"><response><href>/</href><propstat><prop><resourcetype><collection/></resourcetype></prop><status>HTTP/1.1 200 OK</status></propstat></response></multistatus>`;
  return serve(({ headers }, response) => {
    if (atob(headers.authorization?.slice(6) ?? "").endsWith(`:${password}`)) response.writeHead(207).end(folder);
    else response.writeHead(401, { "www-authenticate": "Basic" }).end();
  });
}

describe.skipIf(missing)("forms", { timeout: 240_000 }, () => {
  test("a model's address and key stay open to change, and closing the form saves nothing", async () => {
    const asked = Promise.withResolvers<void>();
    const dropped = Promise.withResolvers<void>();
    const { url, api, model, device } = await startApp([
      (response) => void response.writeHead(401).end('{"error":{"message":"Bad key"}}'),
      (response) => {
        response.on("close", dropped.resolve);
        asked.resolve();
      },
    ]);
    const page = await open(url);
    async function begin() {
      await tap(page, "Add a model");
      await page.getByRole("button", { name: "Any compatible URL" }).click();
    }
    await goTo(page, "settings/models");
    await begin();
    await tap(page, "Continue");
    await blames(page, "Base URL", /needed/);
    await field(page, "Base URL").fill("example");
    await tap(page, "Continue");
    await blames(page, "Base URL", /^Start the address/);
    await field(page, "Base URL").fill(model.url);
    await field(page, "API key").fill("sk-a-wrong-key-here");
    await page.touchscreen.tap(180, 10);
    await tap(page, "Back");
    await page.getByRole("button", { name: "Any compatible URL" }).click();
    await tap(page, "Continue");
    await tap(page, "Try it and save");
    await blames(page, "API key", /Bad key/);
    await inspectBoth(page, "model-form");

    await field(page, "API key").fill("sk-the-right-key-here");
    await tap(page, "Try it and save");
    await asked.promise;
    await tap(page, "Close");
    await dropped.promise;
    expect((await api("models/list")).profiles).toEqual([]);
    await begin();
    await tap(page, "Continue");
    await tap(page, "Try it and save");
    await see(page, "In use");
    expect(fs.readFileSync(path.join(device.data, "secrets.json"), "utf8")).toContain("sk-the-right-key-here");

    await page.locator("button.row-main").click();
    await field(page, "Model").fill("another");
    await inspectBoth(page, "model-edit");
    await tap(page, "Try it and save");
    await see(page, "An environment variable has chosen scripted.");
    expect(await page.getByText("In use").count()).toBe(0);
    await inspectBoth(page, "model-overridden");
  });

  test("an account never takes another's name, is edited, and is given its password after a restore", async () => {
    const origin = await webdav("right");
    const address = (user: string) => `dav://${user}@${new URL(origin).host}`;
    const device = phone();
    const { url, api } = await serveOn(device, await freePort(), { url: origin });
    await api("accounts/add", { id: "NAS", url: address("first"), password: "right", trusted: [] });
    const page = await open(url);
    await goTo(page, "settings/accounts");
    await tap(page, "Add an account");
    await page.getByRole("radio", { name: "Files" }).check();
    await field(page, "A short name").fill("my nas");
    await field(page, "Address").fill(address("me@example.com"));
    await field(page, "Password").fill("wrong");
    await tap(page, "Log in and save");
    await blames(page, "A short name", /one word/);
    await field(page, "A short name").fill("nas");
    await closeSheet(page);
    await tap(page, "Add an account");
    await tap(page, "Log in and save");
    await blames(page, "Password", /is wrong\.$/);
    await inspectBoth(page, "account-form");
    await field(page, "Password").fill("right");
    await tap(page, "Log in and save");
    await see(page, "saved as nas-2");
    await see(page, "dav://me@example.com@");
    expect(await api("accounts/test", { id: "NAS", trusted: [] })).toMatchObject({ id: "NAS" });

    await page.getByRole("button", { name: /^nas-2/ }).click();
    await field(page, "Address").fill(`${address("me@example.com")}/photos`);
    await tap(page, "Log in and save");
    await see(page, "/photos");
    const file = path.join(device.data, "secrets.json");
    const kept = Object.entries(JSON.parse(fs.readFileSync(file, "utf8")).secrets).filter(
      ([name]) => !name.includes("nas-2"),
    );
    fs.writeFileSync(file, JSON.stringify({ version: 1, secrets: Object.fromEntries(kept) }));
    await see(page, "Needs its password");
    await inspectBoth(page, "accounts");
    await page.getByText("Needs its password").click();
    await field(page, "Password").fill("right");
    await tap(page, "Log in and save");
    await page.getByText("Needs its password").waitFor({ state: "detached" });
  });

  test("an MCP server is added by URL or command under a free name, and signed in to", async () => {
    const hosted = await oauthServer();
    const { url, api } = await serveOn(phone(), await freePort(), hosted);
    const page = await open(url);
    await goTo(page, "settings/mcp");
    for (const [name, server, saved] of [
      ["my notes", hosted.url, "my-notes"],
      ["My/Notes", "notes-server --stdio", "My-Notes-2"],
    ] as const) {
      await tap(page, "Add a server");
      await page.getByLabel("Its URL").fill(server);
      await field(page, "Name (optional)").fill(name);
      await tap(page, "Add");
      await see(page, `Saved as ${saved}`);
      await page.getByRole("dialog").waitFor({ state: "detached" });
    }
    expect(await api("mcp/list")).toMatchObject([{ url: hosted.url }, { command: "notes-server", args: ["--stdio"] }]);
    await inspectBoth(page, "mcp");
    await tap(page, "Sign in");
    await page.getByRole("link", { name: /^Open 127/ }).click();
    await see(page, "Signed in.");
    await eventually(async () => expect((await api("mcp/list"))[0].tools).toEqual(["whoami"]));
    await inspectBoth(page, "mcp-sign-in");
  });

  test("an MCP server needs no scheme, is edited around its secrets, and says when it lacks them", async () => {
    const device = phone();
    const port = await freePort();
    const { url, api } = await serveOn(device, await freePort(), { url: `http://127.0.0.1:${port}` });
    const file = path.join(device.data, "secrets.json");
    const page = await open(url);
    await goTo(page, "settings/mcp");
    await tap(page, "Add a server");
    await page.getByLabel("Its URL").fill(`localhost:${port}/mcp`);
    await tap(page, "Add");
    const row = page.locator("button.row-main");
    await row.click();
    await field(page, "Extra headers").fill("Authorization: Bearer t0ken-of-the-server");
    await tap(page, "Save");
    await row.click();
    await see(page, "Leave [secret] as it is");
    await inspectBoth(page, "mcp-edit");
    await field(page, "Address").fill(`http://127.0.0.1:${port}/mcp`);
    await tap(page, "Save");
    await blames(page, "Extra headers", /real value/);
    await field(page, "Address").fill(`http://localhost:${port}/v2`);
    await tap(page, "Save");
    await see(page, `· http://localhost:${port}/v2`);
    expect(fs.readFileSync(file, "utf8")).toContain("t0ken-of-the-server");

    fs.writeFileSync(file, fs.readFileSync(file, "utf8").replace("mcp:localhost:", "unused:"));
    await see(page, "Needs its key");
    await inspectBoth(page, "mcp-lacking");
    await row.click();
    await field(page, "Extra headers").fill("Authorization: Bearer an0ther");
    await tap(page, "Save");
    await see(page, "Not tried yet");

    await api("mcp/add", { name: "notes", server: "KEY=k3y-of-notes notes-server 'My notes'" });
    const { typed } = (await api("mcp/list"))[1];
    await api("mcp/edit", { name: "notes", ...typed, env: `${typed.env}\nMODE = fast` });
    expect((await api("mcp/list"))[1]).toMatchObject({
      args: ["My notes"],
      env: { MODE: "[secret]" },
      lacksSecret: false,
    });
    expect(fs.readFileSync(file, "utf8")).toContain("k3y-of-notes");
    await page.getByText("notes", { exact: true }).click();
    await field(page, "Its command").fill("notes-server --url https://other.example");
    await tap(page, "Save");
    await blames(page, "Variables", /only to the host or program/);
    await inspectBoth(page, "mcp-moved");
  });
});
