import { describe, expect, test } from "vitest";
import { type Reply, scriptedModel } from "../../../../test/scripted-model.ts";
import { phone } from "../../test/phone.ts";
import { hasTmux, terminal } from "../../test/terminal.ts";

const write = (path: string): [string, unknown] => ["write_file", { path, content: "new\n" }];
const idleAfter = (text: string) => new RegExp(`${text}\\n\\n.*context \\d+%\\n─+\\n›$`);

async function chat(replies: Reply[], args: string[] = []) {
  const model = await scriptedModel(replies);
  const p = phone({ "a.txt": "old\n" }, model.env);
  const t = terminal(p, args);
  await t.sees("›");
  return {
    p,
    t,
    heard: () => JSON.stringify(model.requests.at(-1).messages.slice(1)).replace(/\\n\\n\[Today is .*?\]/g, ""),
  };
}

describe.skipIf(!hasTmux)("going back in the chat", () => {
  test("shows the changes, retries without them, edits and rewinds", async () => {
    const { p, t, heard } = await chat([[write("a.txt")], "First.", "Second.", "Third."], ["--yes"]);
    await t.send("/retry");
    await t.sees("You have sent nothing");
    await t.send("tidy");
    await t.sees(idleAfter("First."));
    await t.send("/diff");
    await t.sees(/a\.txt \+1 -1\n@@.*\n-old\n\+new\n\n1 path changed/);
    await t.send("/retry");
    await t.sees("Take that back too");
    t.press("Down", "Enter");
    await t.sees(idleAfter("Second."));
    expect([p.text("a.txt"), heard()]).toEqual(["old\n", '[{"role":"user","content":"tidy"}]']);
    await t.send("/edit");
    await t.sees("Change your message");
    await t.send(" up");
    await t.sees(idleAfter("Third."));
    expect(heard()).toBe('[{"role":"user","content":"tidy up"}]');
    await t.send("/rewind 1");
    await t.sees(/─\n› tidy up$/);
  });

  test("one key refuses the rest of a step", async () => {
    const { p, t } = await chat([[write("b"), write("c"), write("d")], "Left alone."]);
    await t.send("go");
    await t.sees("[x] no to this and 2 more in this step");
    t.type("x");
    await t.sees("Left alone.");
    expect([t.text().match(/Allow this/g)?.length, p.has("b"), p.has("d")]).toEqual([1, false, false]);
  });
});
