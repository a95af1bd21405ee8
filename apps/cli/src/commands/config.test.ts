import { expect, test } from "vitest";
import { phone } from "../../test/phone.ts";

test("sets, refuses a wrong value, and goes back to the default", async () => {
  const { lyra } = phone();
  await lyra(["config", "set", "maxSteps", "50"]);
  expect(await lyra(["config", "set", "maxSteps", "many"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("maxSteps"),
  });
  expect((await lyra(["config", "get", "maxSteps"])).stdout).toBe("50\n");
  await lyra(["config", "unset", "maxSteps"]);
  expect(JSON.parse((await lyra(["config", "--json"])).stdout).maxSteps).toBe(200);
});
