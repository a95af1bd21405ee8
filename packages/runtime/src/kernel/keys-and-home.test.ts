import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { phone } from "../../test/phone.ts";

const KEY = "sk-0123456789abcdef";
const yes = { approveUpTo: "destructive" } as const;

describe("with the home folder as the workspace", () => {
  function atHome() {
    const p = phone({ ".netrc": "password MARKER", ".bashrc": "# mine\n", "tax.txt": "4471", "app/.env": "A=1" });
    return { p, lyra: p.open({ HOME: p.workspace, LYRA_HOME: p.data, LYRA_STORAGE_ROOT: "" }) };
  }

  test("its hidden settings are closed, and the rest is private", async () => {
    const { p, lyra } = atHome();
    fs.symlinkSync(".netrc", p.at("link"));
    for (const path of [".netrc", "link", "~/.netrc"])
      for (const tool of ["read_file", "read_document"]) expect((await lyra.call(tool, { path }, yes)).ok).toBe(false);
    expect((await lyra.call("append_file", { path: ".bashrc", content: "x" }, yes)).error_code).toBe("invalid_path");
    expect(JSON.stringify(await lyra.call("search_text", { query: "password" }, yes))).not.toContain("MARKER");
    for (const tool of ["read_file", "read_document"])
      expect((await lyra.call(tool, { path: "tax.txt" })).error_code).toBe("rejected");
    const state = {};
    expect((await lyra.call("read_file", { path: "app/.env" }, { ...yes, state })).ok).toBe(true);
    expect(state.privateData).toBe(true);
    expect((await (await lyra.owner()).look("list_directory", { path: "." })).ok).toBe(true);
  });

  test("no rule for a program reaches its hidden settings", async () => {
    const { lyra } = atHome();
    const always = { approve: () => ({ approved: true, remember: "always" }) };
    const run = async (command, options?, workDir = "app") =>
      (await lyra.call("run_command", { command, workDir }, options)).ok;
    expect([await run("grep A .env", always), await run("grep -c A .env")]).toEqual([true, true]);
    for (const command of ["grep p ../.netrc", "grep p ~/.n*", "grep -r password ~"])
      expect(await run(command)).toBe(false);
    expect(await run("grep -r password", undefined, ".")).toBe(false);
  });
});

describe("the mask never takes the place of a key", () => {
  const MASKED = "KEY=[secret]\nDEBUG=1\n";
  function withKey() {
    const p = phone({ ".env": `KEY=${KEY}\nDEBUG=0\n`, "new.env": MASKED, "fix.sh": "echo 'KEY=[secret]' > .env\n" });
    return { p, lyra: p.open({ OPENAI_API_KEY: KEY }) };
  }

  test.each([
    ["write_file", { path: ".env", content: MASKED }],
    ["change_files", { changes: [{ action: "write", path: ".env", content: MASKED }] }],
    [
      "change_files",
      {
        changes: [
          { action: "delete", path: ".env" },
          { action: "move", from: "new.env", to: ".env" },
        ],
      },
    ],
    ["run_command", { command: `cat > .env <<'END'\n${MASKED}END` }],
    ["run_command", { command: "mv new.env .env" }],
    ["run_command", { command: "sh fix.sh", background: true }],
    ["run_command", { command: `node -e 'fs.writeFileSync(".env", "KEY=[secret]")'` }],
  ])("%s %j", async (tool, args) => {
    const { p, lyra } = withKey();
    expect((await lyra.call(tool, args, yes)).error).toMatch(/real key/);
    expect(p.text(".env")).toContain(KEY);
  });

  test("in a document", async () => {
    const { lyra } = withKey();
    const write = (cell) =>
      lyra.call("write_document", { path: "a.xlsx", sheets: [{ name: "A", rows: [[cell]] }] }, yes);
    expect((await write(KEY)).error).toBe("");
    expect((await write("[secret]")).error).toMatch(/real key/);
  });

  test("the same letters may go anywhere else, and the file may be changed around its key", async () => {
    const { lyra } = withKey();
    for (const command of ["echo '[secret]' > a.toml", "echo MORE=1 >> .env"])
      expect((await lyra.call("run_command", { command }, yes)).error).toBe("");
    expect((await lyra.call("append_file", { path: ".env", content: "# [secret]\n" }, yes)).error).toBe("");
  });

  test("once the model has seen a mask, no script that changes things may hold one", async () => {
    const { lyra } = withKey();
    const options = { ...yes, state: {} };
    await lyra.call("read_file", { path: ".env" }, options);
    const command = "for f in .e*; do echo '[secret]' > $f; done";
    expect((await lyra.call("run_command", { command }, options)).error).toMatch(/real key/);
  });

  test("where a program does it all the same, the diff shows that", async () => {
    const { lyra } = withKey();
    const done = await lyra.call("run_command", { command: "printf 'KEY=[%s]' secret > .env" }, yes);
    expect(done.file_changes[0].diff).toContain("-KEY=[the real key]");
    expect(done.warning).toMatch(/undo/);
  });
});
