import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { scratch } from "../../../../../../test/scratch.ts";
import { openLyra } from "../../../lyra.ts";
import { testFor } from "./description.ts";
import { groupsOf } from "./file-groups.ts";
import { plainResult } from "./results.ts";
import { situationOf } from "./situation.ts";
import { resolve } from "./whole-job.ts";

function open(files, area = "") {
  const folder = scratch(files);
  const other = scratch();
  const [workspace, storage] = area ? [other, folder] : [folder, other];
  const lyra = openLyra({ workspace, env: { PATH: process.env.PATH, HOME: scratch(), LYRA_STORAGE_ROOT: storage } });
  onTestFinished(() => lyra.close());
  /** `answers` are the model's, to the questions about which files are meant. */
  async function call(name: string, input, request = "", ...answers: string[]) {
    const tools = [{ name: "global_list_directory", description: "", parameters: {} }];
    const turns = [{ role: "user" as const, text: request, media: [] }];
    const situation = situationOf({ system: "", tools, turns }, { workspace, storage });
    const real = await resolve({ name, input }, { chosen: "by kind or name" }, situation, async () => answers.shift()!);
    expect(answers).toEqual([]);
    if ("refusal" in real) return real.refusal;
    const result = await lyra.call(real.name, real.input, { approve: () => true });
    return plainResult({ id: "1", name, input, ok: result.ok, text: result.error, media: [], result }, !!real.replay)
      .text;
  }
  const names = () => fs.globSync(["**/*.*", "*/.*"], { cwd: folder }).sort();
  return { call, names, read: (name: string) => fs.readFileSync(path.join(folder, name), "utf8") };
}

const INBOX = { "In/a.jpg": "a", "In/b.PNG": "bbb", "In/c.pdf": "c" };
const MIXED = [
  ".thumb.jpg",
  "Screenshot_1.png",
  "beach.PNG",
  "bill-2023.pdf",
  "bill-2024.pdf",
  "tmp-notes.txt",
  "x.tmp",
];

test.each([
  ["all photos in In", "Screenshot_1.png beach.PNG"],
  ["screenshots", "Screenshot_1.png"],
  ["2023 bills", "bill-2023.pdf"],
  ["the .tmp files", "x.tmp"],
  ["tmp files", "x.tmp"],
  ["everything except PDFs and pictures", "tmp-notes.txt x.tmp"],
  ["PDFs, but 2024", "bill-2023.pdf"],
  ["videos", ""],
])("deleting %j takes just %j", async (meant, gone) => {
  const { call, names } = open(Object.fromEntries(MIXED.map((name) => [`In/${name}`, ""])));
  await call("delete_files", { folder: "In" }, "", `${meant}"`);
  expect(MIXED.filter((name) => !names().includes(`In/${name}`)).join(" ")).toBe(gone);
});

test.each(["receipts", "all"])(
  "for %j, which the names do not explain, each group of files is judged",
  async (meant) => {
    const { call, names } = open({ "In/合同.pdf": "", "In/收据1.pdf": "", "In/收据2.pdf": "" });
    await call("delete_files", { folder: "In" }, "删掉收据", `${meant}"`, " leave\n", " delete\n");
    expect(names()).toEqual(["In/合同.pdf"]);
  },
);

test("each kind goes to its own folder, and only to one that the request has", async () => {
  const { call, names } = open({ ...INBOX, "相册/d.jpg": "" });
  const answers = ['photos and PDFs"', '相册文件夹"', 'Album"', '文档"'];
  await call("move_files", { folder: "In", to_folder: "相册/New" }, "照片放相册文件夹，PDF 放文档", ...answers);
  expect(names()).toEqual(["文档/c.pdf", "相册/a.jpg", "相册/b.PNG", "相册/d.jpg"]);
});

test.each(["", "global_"])("files are copied, deleted and renamed with the tools that start with %j", async (area) => {
  const { call, names } = open(INBOX, area);
  await call("copy_files", { folder: "In", to_folder: "Out/" }, "", 'PDFs"');
  await call("delete_files", { folder: "In" }, "", 'PDFs"');
  expect(await call("rename_files", { folder: "In", old_name_part: "a", new_name_part: "$&" })).toBe(
    "Renamed 1 file(s).",
  );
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
    /^In holds 3 file\(s\).\n2 photo\(s\): a.jpg, b.PNG\n1 PDF\(s\): c.pdf\nLargest: b.PNG/,
  );
});

const inFolder = (names: string[]) => Object.fromEntries(names.map((name) => [`In/${name}`, ""]));

test.each([
  ["tax files", "tax.pdf", "taxi.pdf"],
  ["scan 1", "scan_1.pdf", "scan_10.pdf"],
  ["all except bills", "x.txt", "bill.pdf gasbill.pdf"],
  ["all except JPGs and docs", "x.png", "a.jpeg b.docx"],
  ["cv.pdf", "cv.pdf", "cv-old.pdf"],
  ["logs", "a.log", ".log"],
])("deleting %j takes %j and leaves %j", async (meant, gone, left) => {
  const { call, names } = open(inFolder(`${gone} ${left}`.split(" ")));
  await call("delete_files", { folder: "In" }, "", `${meant}"`);
  expect(names()).toEqual(Object.keys(inFolder(left.split(" "))));
});

test.each(["photos, no PDFs", "photos, keep PDFs", "2023 photos and videos", "2023 and 2024 bills"])(
  "%j is not taken for a test of names",
  (meant) => {
    const names = ["notes.pdf", "no-1.pdf", "keep.pdf", "2023.jpg", "bill-2024.pdf", "b.mp4"];
    expect(testFor(meant, "In", names)).toBeUndefined();
  },
);

test("no file is judged by names that are unlike its own, or with one that the request singles out", () => {
  const names = ["1-cv.pdf", "2-flight.pdf", "hotel.pdf", "will.pdf", "s1.png", "s2.png", "s3.png", "x.md", "x-b.md"];
  expect(groupsOf(names, "Delete x.md, shot 2 and my travel papers", 3).map((group) => group.join(" "))).toEqual([
    ...["1-cv.pdf hotel.pdf will.pdf", "2-flight.pdf", "s1.png s3.png", "s2.png", "x.md", "x-b.md"],
  ]);
  expect(groupsOf(names.slice(0, 4), "", 3)).toHaveLength(2);
});

test("names too long for the window are not judged", async () => {
  const { call } = open(inFolder(Array.from({ length: 35 }, (_, at) => `${"长".repeat(70)}.e${at}`)));
  expect(await call("delete_files", { folder: "In" }, "", 'receipts"')).toContain("too many different files");
});

test.each([
  ["Move the photos and PDFs to Media", "Media", ["photos", "Me", "PDFs"]],
  ["把照片和 PDF 放到新建文件夹", "新建文件夹", ["新建文件夹", "新建文件夹", "新建文件夹"]],
])("after %j, all goes to %s", async (request, to_folder, said) => {
  const { call, names } = open({ ...INBOX, [`${to_folder}/z.txt`]: "" });
  const answers = ["photos and PDFs", ...said].map((answer) => `${answer}"`);
  await call("move_files", { folder: "In", to_folder }, request, ...answers);
  expect(names().map(path.dirname)).toEqual(Array(4).fill(to_folder));
});

test.each([
  [".log", ".txt", "a.log b.login.log c.log.gz .x.log", ".x.log a.txt b.login.txt c.log.gz"],
  ["a", "trip-a", "a.jpg beach.jpg", "beach.jpg trip-a.jpg"],
  ["1", "01", "p1.jpg p10.jpg", "p01.jpg p10.jpg"],
  ["IMG", "Rome_IMG", "IMG1.jpg Rome_IMG2.jpg", "Rome_IMG1.jpg Rome_IMG2.jpg"],
  ["", "x-", "ab.jpg", "x-ab.jpg"],
])("renaming %j to %j spoils no other name", async (old_name_part, new_name_part, before, after) => {
  const { call, names } = open(inFolder(before.split(" ")));
  await call("rename_files", { folder: "In", old_name_part, new_name_part });
  expect(names()).toEqual(Object.keys(inFolder(after.split(" "))));
});

test("a folder may be called as the files that go there are", async () => {
  const { call, names } = open({ "In/a.jpg": "", "In/c.pdf": "" });
  const answers = ['photos and PDFs"', 'Photos"', 'Docs"'];
  await call("move_files", { folder: "In", to_folder: "Docs" }, "Put pictures in Photos, PDFs in Docs", ...answers);
  expect(names()).toEqual(["Docs/c.pdf", "Photos/a.jpg"]);
});
