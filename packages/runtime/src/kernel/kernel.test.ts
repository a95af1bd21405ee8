import { expect, onTestFinished, test } from "vitest";
import { scriptedModel } from "../../../../test/scripted-model.ts";
import { setUpFindings } from "../../test/doctor.ts";
import { collect, phone } from "../../test/phone.ts";
import { type Feature, openLyra } from "../index.ts";

function open(feature: Feature, env = {}) {
  const lyra = openLyra({ env: { ...phone().env, ...env }, features: [feature] });
  onTestFinished(() => lyra.close());
  return lyra;
}

test("an embedder's feature reaches the prompt, the list of families and the doctor", async () => {
  const model = await scriptedModel([]);
  const plants: Feature = {
    name: "plants",
    instructions: () => "There is a fern.",
    families: () => [{ name: "plants", summary: "green things", tools: () => [] }],
    async *doctor() {
      yield { name: "Plants", status: "warn", message: "dry" };
    },
  };
  const lyra = open(plants, model.env);
  await collect(lyra.session().run("hi"));
  expect(JSON.stringify(model.requests[0])).toContain("There is a fern.");
  expect(JSON.stringify(model.requests[0])).toContain("green things");
  expect((await setUpFindings(phone().env, [plants])).at(-1)).toMatchObject({ name: "Plants" });
});

test("a family cannot take a built-in one's name", async () => {
  const lyra = open({ name: "mine", families: () => [{ name: "files", summary: "", tools: () => [] }] });
  expect(await lyra.call("list_directory", {})).toMatchObject({ error_code: "exists" });
});
