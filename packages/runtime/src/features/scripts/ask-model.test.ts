import { expect, test } from "vitest";
import { refuses, type Script, says, standIn } from "../../../../agent-core/test/stand-in.ts";
import { phone } from "../../../test/phone.ts";

test.each<[string, Script]>([
  ["silently reads a part", [...says("No such clause."), { usage: { prompt_tokens: 4096 } }]],
  ["refuses the length", refuses(400, "This model's maximum context length is 4096 tokens.")],
])("ask_model gives no answer about a part of a file, when the server %s", async (_, first) => {
  const { endpoint, requests } = await standIn([first, says("No such clause.")]);
  const lyra = phone({ "lease.txt": "The tenant pays on the first.\n".repeat(1500) }).open();
  lyra.models.save("home", { ...endpoint, model: "m" });
  const { error } = await lyra.call("run_script", {
    code: 'return tools.ask_model({ prompt: "Pets?", path: "lease.txt" })',
  });
  expect([error, requests.length]).toEqual([expect.stringContaining("too long for m"), 1]);
});

test.each([
  [190_000, "too long for m"],
  [200_000, "at most 200000 characters"],
])("a schema of %d characters counts towards ask_model's limits", async (length, problem) => {
  const { endpoint, requests } = await standIn([says("1")]);
  const lyra = phone().open();
  lyra.models.save("home", { ...endpoint, model: "m" });
  const code = `return tools.ask_model({ prompt: "Which?", schema: { description: "x".repeat(${length}) } })`;
  const { error } = await lyra.call("run_script", { code });
  expect([error, requests.length]).toEqual([expect.stringContaining(problem), 0]);
});
