import fs from "node:fs";
import { expect, test } from "vitest";
import { phone } from "../../../test/phone.ts";

test("a change in one process is seen by another at once", () => {
  const p = phone();
  const [one, other] = [p.open(), p.open()];
  expect(other.settings.get("maxSteps")).toBe(200);
  one.settings.setText("maxSteps", "30");
  expect(other.settings.get("maxSteps")).toBe(30);
  one.settings.set("maxSteps", undefined);
  expect(JSON.parse(fs.readFileSync(one.settings.file, "utf8"))).toEqual({ version: 1 });
});

test.each([
  ["workspace", "2024", "2024"],
  ["tools.write_file", "False", false],
  ["keepVariables", '["GH_TOKEN"]', ["GH_TOKEN"]],
])("%s typed as %s", (key, typed, value) => {
  const { settings } = phone().open();
  settings.setText(key, typed);
  expect(settings.get(key)).toEqual(value);
});

test.each([
  ["maxSteps", "many", /"maxSteps" is wrong \(expected number/],
  ["colour", "red", /"colour" is not a setting/],
])("%s = %s is refused and nothing is written", (key, typed, message) => {
  const { settings } = phone().open();
  expect(() => settings.setText(key, typed)).toThrow(message);
  expect(fs.existsSync(settings.file)).toBe(false);
});

test.each([
  ['\uFEFF{\r\n  "maxSteps": 5\r\n}\r\n', 5],
  ["\n", 200],
])("a file saved as %j is read", (content, steps) => {
  const p = phone();
  p.putData("config.json", content);
  expect(p.open().settings.read().maxSteps).toBe(steps);
});

test.each([
  ['{"maxSteps": 5,\n,}', /config.json is not valid JSON.*line 2/],
  ['{"version": 2}', /"version": 2.*Update Lyra/],
])("%j is named, and never overwritten", (content, message) => {
  const p = phone();
  p.putData("config.json", content);
  const { settings } = p.open();
  expect(() => settings.read()).toThrow(message);
  expect(() => settings.set("maxSteps", 1)).toThrow(message);
  expect(fs.readFileSync(settings.file, "utf8")).toBe(content);
});

test("a file in another encoding, or one that cannot be read, is named with the cause", () => {
  const [latin, folder] = [phone(), phone()];
  latin.putData("config.json", Buffer.from('{"workspace": "café"}', "latin1"));
  folder.putData("config.json/inside", "");
  expect(latin.open().settings.read).toThrow(/config.json is not UTF-8 text/);
  expect(folder.open().settings.read).toThrow(/config.json cannot be read/);
});

test("wrong fields are named, and can be mended one at a time", () => {
  const p = phone();
  p.putData("config.json", '{"tools": {"write_file": "no"}, "colour": 1}');
  const { settings } = p.open();
  expect(() => settings.read()).toThrow(/"tools.write_file" is wrong.*Edit the file/);
  settings.set("tools.write_file", undefined);
  settings.set("colour", undefined);
  expect(settings.read().tools).toEqual({});
});

test("a call names a broken file instead of an unknown tool", async () => {
  const p = phone({ "a.txt": "a" });
  p.putData("config.json", "{");
  expect((await p.open().call("read_file", { path: "a.txt" })).error).toMatch(/config.json is not valid JSON/);
});

test("the data folder and the secrets are private", () => {
  const p = phone();
  fs.mkdirSync(p.data, { mode: 0o755 });
  p.open().models.save("m", {
    api: "anthropic",
    baseUrl: "https://api.anthropic.com",
    model: "m",
    apiKey: "sk-0123456789abc",
  });
  expect([p.data, `${p.data}/secrets.json`].map((file) => fs.statSync(file).mode & 0o777)).toEqual([0o700, 0o600]);
  expect(fs.readFileSync(`${p.data}/config.json`, "utf8")).not.toContain("sk-0123");
});

test("a flag beats a variable, which beats a setting", () => {
  const p = phone();
  p.putData("config.json", '{"workspace": "~/notes"}');
  expect(p.open({ LYRA_WORKSPACE: "" }).places().workspace).toBe(`${p.home}/notes`);
  expect(p.open().places().workspace).toBe(p.workspace);
});
