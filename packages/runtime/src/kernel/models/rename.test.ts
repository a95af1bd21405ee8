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

test("what named a profile never goes to another provider for want of it", async () => {
  const [home, hosted] = [await scriptedModel(), await scriptedModel()];
  const device = phone();
  const lyra = device.open({ LYRA_BASE_URL: "", LYRA_MODEL: "", LYRA_API: "" });
  lyra.models.save("home", { api: "openai-chat", baseUrl: home.url, model: "m" });
  lyra.models.save("hosted", { api: "openai-chat", baseUrl: hosted.url, model: "m" });
  const session = lyra.session({ model: "home" });
  await collect(session.run("my diary"));
  await device.open().models.edit("home", { name: "flat" });
  expect(await collect(session.run("more of it"))).toMatchObject([{ code: "not_found" }, { reason: "failed" }]);
  expect(hosted.requests).toEqual([]);
  session.model = "flat";
  expect((await collect(session.run("again"))).at(-1)).toMatchObject({ reason: "finished" });
});

test("a later process refuses a former profile's name too, unless that is its model's id", async () => {
  const model = await scriptedModel();
  const device = phone();
  const { models } = device.open();
  for (const name of ["home", "work", "m"]) models.save(name, { api: "openai-chat", baseUrl: model.url, model: "m" });
  await models.edit("home", { name: "flat" });
  for (const name of ["work", "m"]) models.remove(name);
  const first = async (name: string) => (await collect(device.open(model.env).session({ model: name }).run("hi")))[0];
  expect([await first("home"), await first("work")]).toMatchObject(Array(2).fill({ code: "not_found" }));
  for (const name of ["m", "never-a-profile"]) await first(name);
  expect(model.requests.map((request) => request.model)).toEqual(["m", "never-a-profile"]);
});

test("a profile's name in another case, or in LYRA_MODEL, never goes to another provider", async () => {
  const [own, other] = [await scriptedModel(), await scriptedModel()];
  const device = phone();
  const { models } = device.open();
  models.save("home", { api: "openai-chat", baseUrl: own.url, model: "m" });
  models.save("hosted", { api: "openai-chat", baseUrl: other.url, model: "big" });
  const firstEvents = async () => [
    (await collect(device.open().session({ model: "Home" }).run("hi")))[0],
    (await collect(device.open({ LYRA_MODEL: "Home" }).session().run("hi")))[0],
  ];
  await firstEvents();
  models.remove("home");
  expect(await firstEvents()).toMatchObject(Array(2).fill({ code: "not_found" }));
  expect([own.requests.map(({ model }) => model), other.requests]).toEqual([["m", "m"], []]);
});

test("a header whose value is not stored is missed until it is given or removed, and is never sent", async () => {
  const sent: object[] = [];
  const model = await scriptedModel([({ req }) => (sent.push(req.headers) ? "OK" : "")]);
  const lyra = phone().open();
  const headers = { "X-Gate": "[secret]", "X-Team": "[secret]" };
  lyra.settings.set(["models", "home"], { api: "openai-chat", baseUrl: model.url, model: "m", headers });
  await lyra.models.edit("home", { name: "flat", apiKey: "home-key" });
  expect(lyra.models.lacks("flat").headers).toEqual(["X-Gate", "X-Team"]);
  expect(sent).toMatchObject([{ authorization: "Bearer home-key" }]);
  expect(sent[0]).not.toHaveProperty("x-gate");
  await lyra.models.edit("flat", { headers: { "x-gate": "value", "x-team": null } });
  expect(lyra.models.lacks("flat").headers).toEqual([]);
  expect(lyra.models.list()[0]?.headers).toEqual({ "x-gate": "[secret]" });
});
