import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { jsonLines, LYRA_BIN, phone } from "../../test/phone.ts";

test("prints the content, or the bare result, and exits with 1 unless it is ok", async () => {
  const p = phone({ "a.txt": "one\r\n\x1b]0;title\x07" });
  expect(await p.lyra(["tool", "read_file", '{"path":"a.txt"}'])).toEqual({
    code: 0,
    stdout: "one\r\n\\u{1B}]0;title\\u{7}\n",
    stderr: "✓ read_file ok\n",
  });
  const { code, stdout, stderr } = await p.lyra(["tool", "read_file", "{path", "--json"]);
  expect([code, stderr, jsonLines(stdout)]).toMatchObject([1, "", [{ ok: false, error_code: "bad_arguments" }]]);
});

test("--workspace beats the variable", async () => {
  const p = phone({ "sub/a.txt": "inner" });
  expect((await p.tool("read_file", { path: "a.txt" }, ["--workspace", "sub"])).content).toBe("inner");
});

test("a tool that was switched off is listed so, and refuses", async () => {
  const p = phone();
  await p.lyra(["tools", "disable", "create_folder"]);
  const rows = jsonLines((await p.lyra(["tools", "--json"])).stdout);
  expect(rows.find(({ name }) => name === "create_folder")).toMatchObject({
    family: "files",
    enabled: false,
    available: true,
  });
  expect((await p.lyra(["tools"])).stdout).toContain("  off create_folder\n");
  expect((await p.tool("create_folder", { path: "a" })).error_code).toBe("disabled");
  await p.lyra(["tools", "enable", "files"]);
  expect((await p.tool("create_folder", { path: "a" })).ok).toBe(true);
});

test("undo lists a change, and takes it back only with a yes", async () => {
  const p = phone({ "a.txt": "old" });
  await p.tool("write_file", { path: "a.txt", content: "new" });
  expect((await p.lyra(["undo", "list"])).stdout).toContain("a.txt");
  expect([(await p.lyra(["undo"])).code, p.text("a.txt")]).toEqual([1, "new"]);
  expect([(await p.lyra(["undo", "--yes"])).code, p.text("a.txt")]).toEqual([0, "old"]);
});

test("a command whose output finds no room is reported as having run", () => {
  const p = phone();
  const args = ["tool", "run_command", '{"command":"echo once >> count; seq 1 900000"}', "--yes", "--json"];
  // A limit on the size of files fails a write as a full disk does.
  const limited = ["-c", 'ulimit -f 2000; exec "$@"', "sh", process.execPath, LYRA_BIN, ...args];
  const { content } = JSON.parse(execFileSync("sh", limited, { env: p.env, encoding: "utf8" }));
  expect(content).toMatchObject({ exit_code: 0, stdout: expect.stringMatching(/not kept.*900000/s) });
  expect([content.output_file, p.text("count")]).toEqual([undefined, "once\n"]);
});

test("a refusal advises a flag only where that would help", async () => {
  const p = phone();
  const widen = { action: "switch_tool", name: "root", enabled: true };
  expect((await p.tool("manage_settings", widen)).error).toMatch(/No flag allows this/);
  expect((await p.tool("create_folder", { path: "a" }, [])).error).toMatch(/--approve changes/);
});
