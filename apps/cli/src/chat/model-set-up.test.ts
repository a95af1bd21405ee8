import { expect, test } from "vitest";
import { type Reply, scriptedModel } from "../../../../test/scripted-model.ts";
import { phone, reachingOnly } from "../../test/phone.ts";
import { hasTmux, terminal } from "../../test/terminal.ts";

test.skipIf(!hasTmux)("first use offers providers, tries the key, and asks again if it is wrong", async () => {
  const wrongKey: Reply = (response) => void response.writeHead(401).end('{"error":{"message":"Incorrect API key"}}');
  const model = await scriptedModel([wrongKey, "OK", "Hello there."]);
  const p = phone({}, reachingOnly(model.url));
  const t = terminal(p);
  const answers = [
    [/DeepSeek.*then Enter\n›$/s, "compatible"],
    [/v1\n›$/, model.url],
    [/OpenAI Chat.*then Enter\n›$/s, "1"],
    [/none\n›$/, "sk-0123456789abc"],
    [/1\. scripted\n.*\n›$/, "scripted"],
  ] as const;
  for (const outcome of [/Incorrect\s+API\s+key/, "without your yes"]) {
    for (const [question, answer] of answers) {
      await t.sees(question);
      await t.send(answer);
    }
    await t.sees(outcome);
  }
  await t.send("hello");
  await t.sees("Hello there.");
  expect(t.text()).not.toContain("0123456789");
  expect((await p.lyra(["models"])).stdout).toContain(`scripted at ${model.url}`);
});

test.skipIf(!hasTmux)("a running Ollama is offered first", async () => {
  const model = await scriptedModel();
  const t = terminal(phone({}, reachingOnly(model.url, 11434)));
  await t.sees("▸  1. Ollama (running here)");
  t.press("Enter");
  await t.sees("1. scripted");
  t.press("Enter");
  await t.sees(/saved as ollama.*without your yes/s);
});
