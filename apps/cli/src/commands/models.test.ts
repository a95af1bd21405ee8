import { expect, test } from "vitest";
import { type Reply, scriptedModel } from "../../../../test/scripted-model.ts";
import { jsonLines, phone, reachingOnly } from "../../test/phone.ts";

test("a model is saved only once it answers, and then the doctor and a run use it", async () => {
  const wrongKey: Reply = (response) => void response.writeHead(401).end('{"error":{"message":"Incorrect API key"}}');
  const model = await scriptedModel([wrongKey]);
  const { lyra } = phone({}, reachingOnly(model.url));
  const add = () =>
    lyra(["models", "add", "home", "--url", model.url, "--model", "m", "--key-stdin"], {
      input: "sk-0123456789abc\r\n",
    });

  expect(await add()).toMatchObject({ code: 1, stderr: expect.stringContaining("Incorrect API key") });
  expect((await lyra(["models"])).stdout).toBe("");
  expect(await add()).toMatchObject({ code: 0, stderr: "" });
  expect((await lyra(["models"])).stdout).toBe(`* home  m at ${model.url}\n`);
  expect(jsonLines((await lyra(["doctor", "--json"])).stdout)).toContainEqual({
    name: "Model",
    status: "ok",
    message: "m answers",
  });
  expect((await lyra(["run", "hello"])).stdout).toBe("done\n");
  await lyra(["models", "remove", "home"]);
  expect((await lyra(["run", "hello"])).code).toBe(1);
});
