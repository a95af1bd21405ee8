import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { phone } from "../test/phone.ts";
import { COMMANDS } from "./command-table.ts";

test.for(Object.keys(COMMANDS))("lyra %s has help, and showing it touches nothing", async (name) => {
  const p = phone();
  const { code, stdout } = await p.lyra([name, "--help"]);
  expect([code, fs.existsSync(p.data)]).toEqual([0, false]);
  expect(stdout).toContain(`lyra ${name}`);
});

test("the overview lists every command, and the version is the package's", async () => {
  const p = phone();
  const { stdout } = await p.lyra(["help"]);
  for (const name of Object.keys(COMMANDS)) expect(stdout).toContain(`\n  ${name} `);
  const { version } = JSON.parse(fs.readFileSync(path.join(import.meta.dirname, "../package.json"), "utf8"));
  expect((await p.lyra(["--version"])).stdout).toBe(`${version}\n`);
});

test("a mistyped command gets a suggestion, and exit code 2", async () => {
  expect(await phone().lyra(["hisotry"])).toEqual({
    code: 2,
    stdout: "",
    stderr: 'There is no command "hisotry". Did you mean "lyra history"?\n',
  });
});

test("an old Node gets a message", async () => {
  const p = phone({ "old.cjs": 'Object.defineProperty(process.versions, "node", { value: "20.11.0" })' });
  const { code, stderr } = await p.lyra(["tools"], { env: { NODE_OPTIONS: `--require ${p.at("old.cjs")}` } });
  expect([code, stderr]).toEqual([1, expect.stringMatching(/^Lyra needs Node 22\.19 or later/)]);
});

test("with no terminal and no model, it names the variables to set", async () => {
  for (const args of [[], ["run", "hello"]]) {
    const { code, stderr } = await phone().lyra(args);
    expect([code, stderr]).toEqual([1, expect.stringMatching(/LYRA_BASE_URL, LYRA_MODEL and LYRA_API_KEY/)]);
  }
});

test("a broken config.json gets one line, and is left as it is", async () => {
  const p = phone({ "../../data/config.json": '{ "maxSteps": ' });
  for (const args of [["tools"], ["config", "set", "maxSteps", "5"], []]) {
    const { code, stderr } = await p.lyra(args);
    expect([code, stderr]).toEqual([1, expect.stringMatching(/^.*config\.json.*\n$/)]);
  }
  expect(p.text("../../data/config.json")).toBe('{ "maxSteps": ');
});

describe("large output", () => {
  const text = "一行 of text\n".repeat(60_000);
  const read = ["tool", "read_file", '{"path":"big.txt"}', "--json"];

  test("arrives whole", async () => {
    expect(JSON.parse((await phone({ "big.txt": text }).lyra(read)).stdout).content).toBe(text);
  });

  test("ends quietly when the reader goes away", async () => {
    const { child, ended } = phone({ "big.txt": text }).start(read);
    child.stdout.once("data", () => child.stdout.destroy());
    expect(await ended).toMatchObject({ code: 0, stderr: "" });
  });
});
