import { describe, expect, test } from "vitest";
import { calls, says, standIn } from "../../../packages/agent-core/test/stand-in.ts";
import { openCore } from "../../../packages/runtime/src/kernel/core.ts";
import { openRouter } from "../../../packages/runtime/test/openrouter.ts";
import { freePort } from "../../../test/serve.ts";
import { phone } from "../../cli/test/phone.ts";
import { field, goTo, see, send, serveOn, sharedBrowser, tap } from "./app.ts";
import { inspectBoth } from "./inspect.ts";

const { missing, open } = sharedBrowser();

describe.skipIf(missing)("a hosted model", () => {
  test("the first run signs in to OpenRouter, with no key to paste", async () => {
    const { baseUrl } = await openRouter();
    const page = await open((await serveOn(phone(), await freePort(), { url: baseUrl })).url);
    await see(page, "OpenRouter");
    await page.route("**/api/models/providers", async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, body: (await response.text()).replace("https://openrouter.ai/api/v1", baseUrl) });
    });
    await page.reload();
    await page.getByRole("button", { name: "OpenRouter" }).click();
    await tap(page, "Sign in to OpenRouter");
    const address = await page.getByRole("link", { name: `Open ${new URL(baseUrl).host}` }).getAttribute("href");
    await inspectBoth(page, "model-sign-in");
    expect(await (await fetch(address as string)).text()).toMatch(/Go back to Lyra/);
    await see(page, "Signed in.");
    await tap(page, "Continue");
    await tap(page, "Try it and save");
    await send(page, "Hi");
    await see(page, "Signed and sealed.");
  });

  test("a profile that lacks its key signs in from its own sheet", async () => {
    const { baseUrl } = await openRouter();
    const device = phone();
    const core = openCore({ env: device.env });
    core.settings.set(["models", "router"], { api: "openai-chat", baseUrl, model: "openrouter/auto" });
    core.settings.set("model", "router");
    await core.close();
    const { url, api } = await serveOn(device, await freePort(), { url: baseUrl });
    const page = await open(url);
    await page.route("**/api/models/list", async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, body: (await response.text()).replace('"signsIn":false', '"signsIn":true') });
    });
    await goTo(page, "settings/models");
    await page.getByText("router", { exact: true }).click();
    const { host } = new URL(baseUrl);
    await tap(page, `Sign in to ${host}`);
    await fetch((await page.getByRole("link", { name: `Open ${host}` }).getAttribute("href")) as string);
    await see(page, "Signed in.");
    await inspectBoth(page, "model-edit-signed-in");
    await field(page, "Name").fill("mine");
    await page.locator("form button[type=submit]").click();
    await page.getByRole("dialog").waitFor({ state: "detached" });
    await page.unrouteAll({ behavior: "wait" });
    const { profiles } = await api("models/list");
    expect([profiles[0].name, profiles[0].lacks]).toEqual(["mine", { headers: [] }]);
    await goTo(page, "chat");
    await send(page, "Hi");
    await see(page, "Signed and sealed.");
  });

  test("at the daily cap a run asks, and goes on from there", async () => {
    const costly = [...calls(["get_current_time"]), { usage: { prompt_tokens: 10, cost: 1.2 } }];
    const { endpoint, requests } = await standIn([costly, says("It is late.")]);
    const device = phone({}, { LYRA_BASE_URL: endpoint.baseUrl, LYRA_MODEL: "m" });
    const core = openCore({ env: device.env });
    core.settings.set("dailyDollars", 1);
    await core.close();
    const page = await open((await serveOn(device, await freePort(), { url: endpoint.baseUrl })).url);
    await send(page, "What time is it?");
    await see(page, "Spend up to $1.00 more today?");
    await inspectBoth(page, "spending-cap");
    await tap(page, "Stop here");
    await see(page, "The work so far is kept.");
    expect(requests).toHaveLength(1);
    await tap(page, "Continue");
    await tap(page, "Go on spending");
    await see(page, "It is late.");
  });
});
