import { expect, test } from "vitest";
import { scriptedModel } from "../../../../test/scripted-model.ts";
import { jsonLines, phone } from "../../test/phone.ts";

test("lists, searches, exports and deletes a conversation", async () => {
  const p = phone({ "taken.md": "mine" }, (await scriptedModel(["买了牛奶。"])).env);
  await p.lyra(["run", "shopping"]);
  const [{ id }] = jsonLines((await p.lyra(["history", "--json"])).stdout);
  expect((await p.lyra(["history", "search", "牛奶"])).stdout).toMatch(new RegExp(`^${id} .*买了牛奶`));
  expect((await p.lyra(["history", "show", id.slice(0, 5)])).stdout).toContain("买了牛奶。");

  expect([(await p.lyra(["history", "export", id, "taken.md"])).code, p.text("taken.md")]).toEqual([1, "mine"]);
  await p.lyra(["history", "export", id, "chat.md"]);
  expect(p.text("chat.md")).toMatch(/^# shopping\n.*买了牛奶。\n$/s);

  expect(await p.lyra(["history", "delete", id])).toMatchObject({ code: 1, stderr: expect.stringContaining("--yes") });
  await p.lyra(["history", "delete", id, "--yes"]);
  expect(await p.lyra(["history"])).toEqual({ code: 0, stdout: "", stderr: "There are no conversations yet.\n" });
});

test("rewind makes a branch, and takes files back only after a yes", async () => {
  const model = await scriptedModel(["one", [["write_file", { path: "a", content: "x" }]]]);
  const p = phone({}, model.env);
  const { conversation } = jsonLines((await p.lyra(["run", "--json", "first"])).stdout).at(-1);
  await p.lyra(["run", "--continue", "--yes", "second"]);
  const refused = await p.lyra(["history", "rewind", conversation, "--files"]);
  expect([refused.code, refused.stderr, p.has("a")]).toEqual([1, expect.stringContaining("Not rewound"), true]);
  const [branch] = jsonLines((await p.lyra(["history", "rewind", conversation, "--files", "-y", "--json"])).stdout);
  const { stdout } = await p.lyra(["history", "show", branch.conversation]);
  expect([p.has("a"), stdout.match(/^(first|second)$/gm)]).toEqual([false, ["first"]]);
});
