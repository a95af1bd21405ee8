import { once } from "node:events";
import type { ServerResponse } from "node:http";
import { describe, expect, test } from "vitest";
import { closeSheet, eventually, goTo, sharedBrowser, startApp, tap } from "./app.ts";

const { missing, open } = sharedBrowser();

describe.skipIf(missing)("the models", () => {
  test("a profile is edited, and a try that is walked away from saves nothing", async () => {
    const waiting = Promise.withResolvers<ServerResponse>();
    const { url, api, model } = await startApp(["OK", waiting.resolve, "OK"]);
    await api("models/add", { provider: "home", model: "m", api: "openai-chat", baseUrl: model.url });
    const page = await open(url);
    await goTo(page, "settings/models");
    const edit = async (temperature: string) => {
      await page.getByText("home", { exact: true }).click();
      await page.getByLabel("Temperature").fill(temperature);
      await page.getByRole("radio", { name: "Low" }).check();
      await page.getByLabel("Extra headers").fill("X-Gate: 1");
      await tap(page, "Try it and save");
    };
    const saved = async () => (await api("models/list", {})).profiles[0];

    await edit("1");
    const closed = once(await waiting.promise, "close");
    await closeSheet(page);
    await closed;
    expect(await saved()).not.toHaveProperty("temperature");

    await edit("0,5");
    const wanted = { reasoning: "low", temperature: 0.5, headers: { "X-Gate": "[secret]" } };
    await eventually(async () => expect(await saved()).toMatchObject(wanted));
  });
});
