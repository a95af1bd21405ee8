import path from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../../../test/scratch.ts";
import { findMentions } from "./attachments.ts";

const NAMES = ["a.md", "my", "my notes.txt", "购物 清单.md", "cafe\u0301.txt", "sub/b.png", "example.com"];

test.for([
  ["see @a.md.", ["a.md"], []],
  ["@my notes.txt and @sub/b.png, @a.md @a.md", ["my notes.txt", "sub/b.png", "a.md"], []],
  ['@"my notes.txt" or @my\\ notes.txt', ["my notes.txt"], []],
  ["请看@购物 清单.md里的内容", ["购物 清单.md"], []],
  ["@café.txt", ["cafe\u0301.txt"], []],
  ["@~/a.md", ["a.md"], []],
  ["me@example.com, @types/node, @sub, @myself", [], []],
  ["@a.mdx and @gone.txt", [], ["a.mdx", "gone.txt"]],
] as const)("%s", ([text, files, missing]) => {
  const workspace = scratch(Object.fromEntries(NAMES.map((name) => [name, ""])));
  const found = findMentions(text, { workspace, home: workspace, storage: workspace, data: "", termux: false });
  expect(found).toEqual({ files: files.map((name) => path.join(workspace, name)), missing });
});
