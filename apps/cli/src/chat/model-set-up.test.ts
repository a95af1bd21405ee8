import fs from "node:fs";
import { expect, test } from "vitest";
import { openRouter } from "../../../../packages/runtime/test/openrouter.ts";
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

test.skipIf(!hasTmux)("the first chat signs in to OpenRouter, after one sign-in left and one denied", async () => {
  const { baseUrl, state } = await openRouter();
  const p = phone({}, { ...reachingOnly(baseUrl), STAND_IN_HOST: "openrouter.ai" });
  for (const opener of ["xdg-open", "open"]) fs.writeFileSync(p.at(opener), "#!/bin/sh\n", { mode: 0o755 });
  p.env.PATH = `${p.workspace}:${p.env.PATH}`;
  const t = terminal(p);
  async function choose(question: RegExp, answer: string) {
    await t.sees(new RegExp(`${question.source}[^›]*›$`));
    await t.send(answer);
  }
  /** Gives the page, as the terminal would copy it, at the stand-in. */
  async function begin(): Promise<string> {
    await choose(/Paste a key/, "browser");
    await t.sees(/Esc\s+goes\s+back\.\n›$/);
    const page = t
      .text("-J")
      .match(/^https:\/\/openrouter\.ai\/auth\S+S256/gm)
      ?.at(-1) as string;
    return page.replace("https://openrouter.ai", new URL(baseUrl).origin);
  }
  await choose(/DeepSeek/, "openrouter");
  await begin();
  t.press("Escape");
  state.refuse = true;
  await fetch(await begin());
  await t.sees(/access_denied/);

  await choose(/DeepSeek/, "openrouter");
  state.refuse = false;
  const { headers } = await fetch(await begin(), { redirect: "manual" });
  await t.send("http://127.0.0.1/callback/other?code=once");
  await t.sees(/not the address[^›]*›$/);
  await t.send(headers.get("location") as string);
  await choose(/1\. openrouter\/auto/, "1");
  await t.sees(/saved\s+as\s+openrouter.*without your yes/s);
  await t.send("hello");
  await t.sees("Signed and sealed.");
});
