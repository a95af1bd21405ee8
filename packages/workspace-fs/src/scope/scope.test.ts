import fs from "node:fs";
import path from "node:path";
import { createGate } from "@lyra/approval-audit";
import { expect, test } from "vitest";
import { workspace } from "../../test/workspace.ts";
import { createFileTools, createGlobalTools } from "../index.ts";

test.each(["../secret", "../Lyra2/a", "out/secret", "out/new/a", "dangling", "../secret/a", "~/a"])(
  "%s leads outside",
  async (path) => {
    const w = workspace({ "../secret": "s", "../Lyra2/a": "s", a: "" });
    fs.symlinkSync("..", w.at("out"));
    fs.symlinkSync("../made", w.at("dangling"));
    const refusal = { error_code: "invalid_path", error: expect.stringContaining("global_") };
    expect(await w.call("read_file", { path })).toMatchObject(refusal);
    expect(await w.call("write_file", { path, content: "" })).toMatchObject(refusal);
    expect(await w.call("rename_move", { from: "a", to: path })).toMatchObject(refusal);
  },
);

test("an invented folder in front of a real name gets the real path, and is never followed", async () => {
  const w = workspace({ "docs/a.txt": "a", "a.txt": "" });
  expect(await w.call("read_file", { path: "/home/user/docs/a.txt" })).toMatchObject({
    error_code: "invalid_path",
    error: expect.stringContaining('with the path "docs/a.txt"'),
  });
  expect((await w.call("read_file", { path: "/home/user/b.txt" })).error).not.toContain("call again");
});

test.each(["a\0b", "好".repeat(86), "loop", "folder/", "https://example.com/a"])(
  "%j cannot be written",
  async (path) => {
    const w = workspace();
    fs.symlinkSync("loop", w.at("loop"));
    expect(await w.outcome("write_file", { path, content: "" })).toBe("invalid_path");
  },
);

test("a folder swapped for a link during approval leads nowhere", async () => {
  const w = workspace({ "d/a": "", "../outside/a": "" });
  function approve() {
    fs.renameSync(w.at("d"), w.at("was"));
    fs.symlinkSync("../outside", w.at("d"));
    return true;
  }
  expect(await w.outcome("write_file", { path: "d/new", content: "x" }, { approve })).toBe("conflict");
  expect(fs.readdirSync(w.at("../outside"))).toEqual(["a"]);
});

test("a closed folder cannot be reached, carried off or planted", async () => {
  const w = workspace(
    { "up/state/key": "k", "mine/state/a": "", "real/data/key": "k" },
    { exclude: ["up/state", "later/state", "link/data"] },
  );
  fs.symlinkSync("real", w.at("link"));
  const calls: [string, object][] = [
    ["read_file", { path: "up/state/key" }],
    ["read_file", { path: "real/data/key" }],
    ["global_read_file", { path: "Lyra/up/state/key" }],
    ["write_file", { path: "later/STATE/config.json", content: "" }],
    ["rename_move", { from: "up", to: "free" }],
    ["copy_file", { from: "up", to: "free" }],
    ["rename_move", { from: "mine", to: "later" }],
    ["copy_file", { from: "mine", to: "later" }],
    ["delete_file_or_folder", { path: "link" }],
  ];
  for (const [tool, args] of calls) expect(await w.outcome(tool, args), JSON.stringify(args)).toBe("invalid_path");
  expect((await w.call("list_directory", { path: "up" })).content.entries).toEqual([]);
});

test("a workspace may be relative, and a missing one names the next step", async () => {
  const w = workspace({ a: "a" });
  const gate = createGate({ tools: createFileTools({ workspace: path.relative(".", w.root) }) });
  expect((await gate.call("read_file", { path: w.at("a") })).content).toBe("a");
  fs.rmSync(w.root, { recursive: true });
  expect((await gate.call("read_file", { path: "a" })).error).toMatch(/does not exist. Create it/);
  const phone = createGate({ tools: createGlobalTools({ root: w.root, android: true }) });
  expect((await phone.call("global_read_file", { path: "a" })).error).toMatch(/termux-setup-storage/);
});

test("the whole file system is never offered as a scope", async () => {
  const list = createFileTools({ workspace: "/" }).find((tool) => tool.name === "list_directory")!;
  expect((await list.plan({ path: "." }, {} as any)).effects).toEqual([{ action: "read", resource: "/" }]);
});
