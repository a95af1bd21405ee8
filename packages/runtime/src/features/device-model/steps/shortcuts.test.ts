import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { scratch } from "../../../../../../test/scratch.ts";
import { openLyra } from "../../../lyra.ts";
import { plainResult } from "./results.ts";
import { realCall } from "./shortcuts.ts";

function open(files, area = "") {
  const folder = scratch(files);
  const other = scratch();
  const [workspace, storage] = area ? [other, folder] : [folder, other];
  const lyra = openLyra({ workspace, env: { PATH: process.env.PATH, HOME: scratch(), LYRA_STORAGE_ROOT: storage } });
  onTestFinished(() => lyra.close());
  async function call(name: string, input) {
    const real = realCall({ name, input }, [], area);
    const result = await lyra.call(real?.name ?? name, real?.input ?? input, { approve: () => true });
    return plainResult({ id: "1", name, input, ok: result.ok, text: result.error, media: [], result }, !!real);
  }
  const names = () => fs.globSync("**/*.*", { cwd: folder }).sort();
  return { call, names, read: (name: string) => fs.readFileSync(path.join(folder, name), "utf8") };
}

const INBOX = { "In/a.jpg": "a", "In/b.PNG": "bbb", "In/c.pdf": "c" };

test.each(["*.jpg, *.png", "*.jpg|*.png", "*.jpg *.png", "*.{jpg,png}", ".jpg, .png"])(
  "%s moves both",
  async (pattern) => {
    const { call, names } = open(INBOX);
    expect(await call("move_files", { folder: "In", pattern, to_folder: "Out" })).toBe("Moved 2 files.");
    expect(names()).toEqual(["In/c.pdf", "Out/a.jpg", "Out/b.PNG"]);
  },
);

test.each(["", "global_"])("files are copied, deleted and renamed with the tools that start with %j", async (area) => {
  const { call, names } = open(INBOX, area);
  await call("copy_files", { folder: "In", pattern: "*.pdf", to_folder: "Out/" });
  await call("delete_files", { folder: "In", pattern: "c*" });
  expect(await call("rename_files", { folder: "In", old_text: "a", new_text: "$&" })).toBe("Renamed 1 file(s).");
  expect(names()).toEqual(["In/$&.jpg", "In/b.PNG", "Out/c.pdf"]);
});

test("a text is replaced in every text file that holds it", async () => {
  const { call, read } = open({
    "In/a.txt": 'x "Elm" Elm',
    "In/b.txt": "no",
    "In/c.png": "\x89PNG\0Elm",
    "d.txt": "Elm",
  });
  expect(await call("replace_in_files", { folder: "In", old_text: "Elm", new_text: 'O"ak' })).toBe(
    "Changed 1 file(s): a.txt",
  );
  expect([read("In/a.txt"), read("d.txt")]).toEqual(['x "O"ak" O"ak', "Elm"]);
  expect(await call("replace_in_files", { folder: "In", old_text: "Ash", new_text: "" })).toContain(
    "No text file there holds Ash",
  );
});

test("a table's totals, a sum and a listing's counts come ready", async () => {
  const { call } = open({ ...INBOX, "t.csv": "kind,amount\nbus,0.1\ntea,4\nbus,0.2\n" });
  expect(await call("total_table", { path: "t.csv" })).toBe(
    "3 rows.\namount: total 4.3, average 1.43, least 0.1, most 4\nkind bus: 2 rows, amount total 0.3\nkind tea: 1 rows, amount total 4",
  );
  expect(await call("calculate", { expression: "0.1 + 0.2" })).toBe("0.3");
  expect(await call("list_directory", { path: "In" })).toMatch(
    /^In holds 3 file\(s\).\n1 \*.jpg: a.jpg\n1 \*.png: b.PNG\n.*\nLargest: b.PNG/,
  );
});
