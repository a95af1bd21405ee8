import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { spell } from "@lyra/tool-schemas";
import { expect, onTestFinished, test, vi } from "vitest";
import yazl from "yazl";
import { onFuse } from "../../../../test/shared-storage.ts";
import { documentGate, zipOf } from "../../test/reading.ts";

const YES = { approveUpTo: "changes" };

test("a folder goes into a zip and out again, without its links, and nothing is overwritten", async () => {
  const { call, at } = documentGate({ "trip/地图.txt": "north", "trip/day/a.jpg": "photo" });
  fs.symlinkSync("地图.txt", at("trip/link"));
  fs.mkdirSync(at("trip/empty"));
  expect((await call("create_archive", { paths: ["trip"], to: "t.zip" }, YES)).content).toMatch(/2 files.*trip\/link/);
  expect((await call("list_archive", { path: "t.zip" })).content.total).toBe(5);
  expect((await call("extract_archive", { path: "t.zip", to: "out" }, YES)).error).toBe("");
  expect(fs.readdirSync(at("out/trip")).sort()).toEqual(["day", "empty", "地图.txt"]);
  expect(fs.readFileSync(at("out/trip/day/a.jpg"), "utf8")).toBe("photo");
  expect((await call("extract_archive", { path: "t.zip", to: "out" }, YES)).error_code).toBe("exists");
});

test.each(["-cf", "-czf"])("a tar made with %s keeps long names and modes, and makes no link", async (flags) => {
  const name = `${"长".repeat(60)}.sh`;
  const { call, at } = documentGate({ [`in/${name}`]: "echo", "in/big": "0123456789".repeat(50_000) });
  fs.chmodSync(at(`in/${name}`), 0o755);
  fs.symlinkSync("big", at("in/link"));
  execFileSync("tar", [flags, at("t"), "-C", at("in"), "."]);
  expect(await call("extract_archive", { path: "t", to: "out" }, YES)).toMatchObject({
    error: "",
    content: expect.stringMatching(/link/),
  });
  expect(fs.readdirSync(at("out")).sort()).toEqual(["big", name]);
  expect(fs.statSync(at(`out/${name}`)).mode & 0o100).toBe(0o100);
  fs.truncateSync(at("t"), Math.floor(fs.statSync(at("t")).size / 2));
  expect((await call("extract_archive", { path: "t", to: "cut" }, YES)).error).toMatch(/damaged/);
  expect(fs.existsSync(at("cut"))).toBe(false);
});

const patched = async (parts, from, to) =>
  Buffer.from((await zipOf(parts)).toString("latin1").replaceAll(from, to), "latin1");

test("names in another encoding need it named, and may hold a backslash's byte", async () => {
  const zip = await patched({ "XX.txt": "table" }, "XX", "\x95\x5c");
  zip[zip.indexOf("PK\x01\x02") + 9] = 0;
  const { call, at } = documentGate({ "a.zip": zip });
  const refused = await call("extract_archive", { path: "a.zip", to: "o" }, { ...YES, owner: {} });
  expect(refused.error).toMatch(/encoding/);
  expect(spell(refused.error_detail.problem)).toBe("a.zip was not unpacked. Its names are not UTF-8.");
  await call("extract_archive", { path: "a.zip", to: "o", encoding: "Shift_JIS" }, YES);
  expect(fs.readdirSync(at("o"))).toEqual(["表.txt"]);
});

test("what leads outside, is a bomb, is damaged or would not fit writes nothing", async () => {
  const [bomb, flawed] = [await zipOf({ a: "a" }), await zipOf({ a: "a", b: "b" })];
  bomb.writeUInt32LE(1 << 30, bomb.indexOf("PK\x01\x02") + 24);
  flawed[flawed.lastIndexOf("PK\x01\x02") + 16] ^= 1;
  const outside = await patched({ XXXa: "a" }, "XXX", "..\\");
  const { call, at } = documentGate({ bomb, flawed, outside, plain: await zipOf({ a: "a" }) });
  const code = async (path) => (await call("extract_archive", { path, to: "out" }, YES)).error_code;
  expect([await code("outside"), await code("bomb"), await code("flawed")]).toEqual([
    "invalid_path",
    "too_large",
    "failed",
  ]);
  const full = vi.spyOn(fs, "statfsSync").mockReturnValue({ bavail: 0, bsize: 4096, blocks: 9 } as never);
  onTestFinished(() => full.mockRestore());
  expect(await code("plain")).toBe("too_large");
  expect(fs.readdirSync(at(".")).sort()).toEqual(["bomb", "flawed", "outside", "plain"]);
});

test.skipIf(onFuse)(
  "a zip with padding after its end unpacks, and a private file or folder stays private",
  async () => {
    const zip = new yazl.ZipFile();
    zip.addBuffer(Buffer.from("secret"), "key", { mode: 0o100400 });
    zip.addBuffer(Buffer.from("echo"), "run", { mode: 0o104700 });
    zip.addBuffer(Buffer.from("secret"), "ssh/id");
    zip.addEmptyDirectory("ssh", { mode: 0o40500 });
    zip.end();
    const padded = Buffer.concat([...(await Array.fromAsync(zip.outputStream)), Buffer.alloc(100_000)]);
    const { call, at } = documentGate({ "a.zip": padded });
    expect((await call("extract_archive", { path: "a.zip", to: "o" }, YES)).error).toBe("");
    expect(["key", "run", "ssh"].map((name) => fs.statSync(at(`o/${name}`)).mode & 0o7777)).toEqual([
      0o600, 0o700, 0o700,
    ]);
  },
);

test("a zip that is cut short is not taken for the one inside it", async () => {
  const zip = new yazl.ZipFile();
  zip.addBuffer(Buffer.from("PK\x05\x06".padEnd(22, "\0")), "empty.zip", { compress: false });
  zip.end();
  const whole = Buffer.concat(await Array.fromAsync(zip.outputStream));
  const { call } = documentGate({ "a.zip": whole.subarray(0, -30) });
  expect((await call("extract_archive", { path: "a.zip", to: "o" }, YES)).error).toMatch(/damaged/);
});

test("names that a phone cannot hold are unpacked under those that the card shows", async () => {
  const zip = await zipOf({ "day:1/10:30.md": "a", "day-1/10-30.md": "b", "why?.txt": "c" });
  const { call, at } = documentGate({ "a.zip": zip }, { android: true });
  const approve = vi.fn((_request) => true);
  await call("extract_archive", { path: "a.zip", to: "out" }, { approve });
  expect(approve.mock.calls[0][0].preview.text).toContain("day:1/10:30.md → day-1/10-30 (2).md, why?.txt → why_.txt");
  const texts = ["day-1/10-30 (2).md", "day-1/10-30.md", "why_.txt"].map((name) =>
    fs.readFileSync(at(`out/${name}`), "utf8"),
  );
  expect(texts).toEqual(["a", "b", "c"]);
});

test("in a draft, a document is written, packed, unpacked, read and found before anything is on the disk", async () => {
  const { call, at, access } = documentGate({});
  const draft = await access.openDraft();
  onTestFinished(draft.close);
  const staged = async (tool, args) => {
    const { error, content } = await call(tool, args, { draft });
    return error || JSON.stringify(content);
  };
  await staged("write_document", { path: "in/a.xlsx", sheets: [{ name: "A", rows: [["harbour"]] }] });
  await staged("create_archive", { paths: ["in"], to: "a.zip" });
  expect(await staged("extract_archive", { path: "a.zip", to: "out" })).toMatch(/Unpacked 1 file/);
  expect(await staged("read_document", { path: "out/in/a.xlsx" })).toContain("harbour");
  expect(await staged("search_documents", { query: "harbour", path: "out" })).toContain("out/in/a.xlsx");
  expect(fs.readdirSync(at("."))).toEqual([]);
  const plan = await draft.plan({ id: "c", signal: new AbortController().signal });
  expect(plan.preview.text).toMatch(/in\/a.xlsx:\n {2}Sheet: A\n {2}1 {2}harbour/);
  await plan.run();
  expect(fs.readFileSync(at("out/in/a.xlsx"))).toEqual(fs.readFileSync(at("in/a.xlsx")));
});
