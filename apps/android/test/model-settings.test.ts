import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { freePort, serve } from "../../../test/serve.ts";
import { phone } from "../../cli/test/phone.ts";
import { blames, closeSheet, field, goTo, see, send, serveOn, sharedBrowser, tap } from "./app.ts";
import { inspectBoth } from "./inspect.ts";

const { missing, open } = sharedBrowser();

/** A provider that wants a key, and charges a dollar for a reply. */
async function provider() {
  const keys: (string | undefined)[] = [];
  const origin = await serve((request, response) => {
    const key = request.headers.authorization?.slice(7);
    if (request.method === "POST") keys.push(key);
    if (!key?.startsWith("sk-good")) return void response.writeHead(401).end('{"error":{"message":"Who are you?"}}');
    const pricing = { prompt: "0.001", completion: "0" };
    if (request.method === "GET") return void response.end(JSON.stringify({ data: [{ id: "m", pricing }] }));
    const usage = { prompt_tokens: 1000, completion_tokens: 1 };
    const choices = [{ delta: { content: "All done" }, finish_reason: "stop" }];
    response.end(`data: ${JSON.stringify({ choices, usage })}\n\n`);
  });
  const device = phone();
  const app = await serveOn(device, await freePort(), { url: origin });
  const add = (name: string, baseUrl: string, more = {}) =>
    app.api("models/add", {
      provider: name,
      model: "m",
      api: "openai-chat",
      baseUrl,
      apiKey: `sk-good-${name}`,
      ...more,
    });
  return { ...app, device, origin, keys, add };
}

describe.skipIf(missing)("models in the settings", { timeout: 240_000 }, () => {
  test("one keeps its own key, is renamed, gets a fallback, and says what follows its removal", async () => {
    const { url, api, origin, keys, add } = await provider();
    await add("work", `${origin}/v1`);
    await add("home", `${origin}/v1/`);
    const page = await open(url);
    await goTo(page, "settings/models");
    const edit = (name: string) => page.getByText(name, { exact: true }).click();

    await edit("home");
    await page.getByRole("heading", { name: "home" }).waitFor();
    await page.getByRole("radio", { name: "High" }).check();
    await closeSheet(page);
    await edit("home");
    await field(page, "Base URL").fill(`${origin}/v1`);
    await tap(page, "Try it and save");
    await page.getByRole("dialog").waitFor({ state: "detached" });
    expect(keys.at(-1)).toBe("sk-good-home");
    expect((await api("models/list")).current).toMatchObject({ reasoning: "high" });

    const tried = keys.length;
    await edit("home");
    await field(page, "Name").fill("Work");
    await field(page, "Fallback").selectOption("work");
    await inspectBoth(page, "model-fallback");
    await tap(page, "Save");
    await blames(page, "Name", /already exists/);
    await field(page, "Name").fill("flat");
    await tap(page, "Save");
    await see(page, "Falls back to work");
    expect(keys).toHaveLength(tried);
    await inspectBoth(page, "models");

    await tap(page, "Remove flat");
    await see(page, "Lyra will use work instead");
    await inspectBoth(page, "model-remove");
  });

  test("one with no key says so and is tried, and a bad address is told in Chinese", async () => {
    const { url, origin, device, add } = await provider();
    await add("home", origin);
    fs.writeFileSync(
      path.join(device.data, "secrets.json"),
      fs.readFileSync(path.join(device.data, "secrets.json"), "utf8").replace("model:home", "unused"),
    );
    const page = await open(url);
    await goTo(page, "settings/models");
    await page.getByText("m · No key").click();
    await see(page, "No key is saved.");
    await tap(page, "Try it and save");
    await blames(page, "API key", /Who are you/);

    const chinese = await open(url, { locale: "zh-CN" });
    await goTo(chinese, "settings/models");
    await chinese.getByText("home", { exact: true }).click();
    await field(chinese, "接口地址").fill("example.com/v1");
    await tap(chinese, "试用并保存");
    await blames(chinese, "接口地址", /^地址应以/);
  });

  test("a daily cap is set and asks, and past costs outlast their model and a restore", async () => {
    const { url, api, origin, add, device } = await provider();
    await add("home", origin);
    const page = await open(url);
    await goTo(page, "settings/usage");
    await tap(page, "Set a daily cap");
    await field(page, "US dollars a day").fill("1,000");
    await tap(page, "Save");
    await blames(page, "US dollars a day", /above 0/);
    await field(page, "US dollars a day").fill("$0,50");
    await inspectBoth(page, "cap-form");
    await tap(page, "Save");
    await see(page, "Daily cap: $0.50");
    await goTo(page, "chat");
    await send(page, "one");
    await see(page, "All done");
    await send(page, "two");
    await tap(page, "Stop here");
    await see(page, "The cap is under Settings, Usage.");
    await goTo(page, "settings/usage");
    await see(page, "Spent today: about $1.00");
    await inspectBoth(page, "cap");
    await page.getByText("Daily cap: $0.50").click();
    await tap(page, "Remove the cap");
    await see(page, "Set a daily cap");

    await api("models/remove", { name: "home" });
    expect((await api("usage/report", { by: "day" })).total.dollars).toBe(1);
    const { path: file } = await api("backup/export", { encrypt: false });
    const other = phone();
    await other.lyra(["backup", "import", path.resolve(device.at("."), file), "--yes"]);
    expect((await other.lyra(["usage"])).stdout).toContain("$1.00");
  });
});
