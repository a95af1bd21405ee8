import { expect, test } from "vitest";
import { scriptedModel } from "../../../../../test/scripted-model.ts";
import { collect, phone } from "../../../test/phone.ts";

test("a renamed profile keeps its secrets and its place, and what named it follows", async () => {
  const model = await scriptedModel();
  const lyra = phone().open();
  const profile = { api: "openai-chat", baseUrl: model.url, model: "m" } as const;
  lyra.models.save("home", { ...profile, apiKey: "home-key", headers: { "X-Gate": "gate-value" } });
  lyra.models.save("work", { ...profile, apiKey: "work-key", fallback: "home" });
  lyra.models.use("home");
  const timing = { schedule_type: "daily", hour: 3, minute: 0 } as const;
  await lyra.schedules.save({ title: "News", prompt: "News", model: "home", ...timing });

  await expect(lyra.models.edit("home", { name: "WORK" })).rejects.toMatchObject({ code: "exists", field: "name" });
  await lyra.models.edit("home", { name: " 家里 " });
  expect(model.requests).toEqual([]);
  expect(lyra.models.list()).toMatchObject([
    { name: "家里", active: true },
    { name: "work", fallback: "家里" },
  ]);
  expect(lyra.models.lacks("家里")).toEqual({ headers: [] });
  expect(await lyra.schedules.list()).toMatchObject([{ model: "家里" }]);
  expect((await collect(lyra.session().run("hi"))).at(-1)).toMatchObject({ reason: "finished" });
  await (await lyra.service()).stop();
});
