import fs from "node:fs";
import { expect, test } from "vitest";
import { workspace } from "../../test/workspace.ts";

const files = { "../Download/a": "a", "../DCIM/photo": "", "../Android/data/chat/photo": "", "../.keys/photo": "" };

test.each([
  "Download/a",
  "Downloads/a",
  "downloads/a",
  "/sdcard/Download/a",
  "/storage/emulated/0/Downloads/a",
  "~/storage/shared/Download/a",
])("%s is one file, read after a yes", async (path) => {
  const w = workspace(files);
  const state = {};
  expect((await w.call("global_read_file", { path }, { state })).content).toBe("a");
  expect([w.asked[0].risk, state]).toMatchObject(["sensitive", { privateData: true }]);
});

test("a desktop's Downloads serves as Download", async () => {
  const w = workspace({ "../Downloads/a": "a" });
  await w.call("global_write_file", { path: "Download/b", content: "b" });
  expect(fs.readdirSync(w.at("../Downloads"))).toEqual(["a", "b"]);
});

test.each([
  "Android/data/chat",
  "android/DATA",
  "Android/\u200Bdata/chat",
  "And\u00ADroid/obb",
  "Download/../Android/obb",
  "/sdcard/Android/data",
  "/storage/emulated/\u200B0/Android/data",
  "/data/data/com.termux/files/home",
  "..",
  ".keys",
  ".linked",
])("%j is out of reach", async (path) => {
  const w = workspace(files);
  fs.symlinkSync("DCIM", w.at("../.linked"));
  expect(await w.outcome("global_list_directory", { path })).toBe("invalid_path");
});

test("searches and moves spare what is out of reach", async () => {
  const found = async (android: boolean) =>
    (await workspace(files, { android }).call("global_search_files", { query: "photo" })).content.matches;
  expect([await found(false), await found(true)]).toEqual([["DCIM/photo"], [".keys/photo", "DCIM/photo"]]);
  expect(await workspace(files).outcome("global_copy_file", { from: "Android", to: "x" })).toBe("invalid_path");
});

test("can be narrowed to chosen folders", async () => {
  const w = workspace(files, { folders: ["Downloads"] });
  expect(await w.outcome("global_read_file", { path: "Download/a" })).toBe("ok");
  expect(await w.outcome("global_read_file", { path: "DCIM/photo" })).toBe("invalid_path");
  expect(await w.outcome("global_write_file", { path: "new", content: "" })).toBe("invalid_path");
  expect((await w.call("global_list_directory", { path: "." })).content.entries).toMatchObject([
    { name: "Download", kind: "folder" },
  ]);
});

test("a name that Android cannot hold is refused before anyone is asked", async () => {
  const w = workspace({}, { android: true });
  expect([await w.outcome("global_write_file", { path: "12:30/a", content: "" }), w.asked]).toEqual([
    "invalid_path",
    [],
  ]);
});
