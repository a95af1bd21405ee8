import { expect, test } from "vitest";
import { phone } from "../../../test/phone.ts";
import { openCore } from "../../kernel/core.ts";

const ahead = { approveUpTo: "destructive" } as const;

test("finds who changed a file, also through its folder, and by words, kind, maker and day", async () => {
  const lyra = phone({ "docs/Ünit.txt": "a", "docs2/b.txt": "b" }).open();
  await lyra.call("read_file", { path: "docs/Ünit.txt" });
  await lyra.call("append_file", { path: "docs/Ünit.txt", content: "x" }, { ...ahead, source: "mcp", client: "Zed" });
  await lyra.call("write_file", { path: "docs/Ünit.txt", content: "refused" });
  await (await lyra.owner()).act("rename_move", { from: "docs", to: "old" });
  await lyra.call("write_file", { path: "docs2/b.txt", content: "c" }, ahead);
  await lyra.call("run_command", { command: "false" }, ahead);
  const found = async (filter: object) => (await lyra.audit.search(filter)).map(({ tool, from }) => `${tool} ${from}`);

  expect(await found({ file: "./docs/ünit.txt" })).toEqual(["rename_move owner", "append_file mcp"]);
  expect(await found({ file: "docs/" })).toEqual(["rename_move owner", "append_file mcp"]);
  expect(await found({ file: "b.txt" })).toEqual(["write_file tool"]);
  expect(await found({ words: "ｚｅｄ ÜNIT" })).toEqual(["append_file mcp"]);
  expect(await found({ only: "refused" })).toEqual(["write_file tool"]);
  expect(await found({ only: "failed" })).toEqual(["run_command tool"]);
  expect(await found({ from: "owner", since: "2020/1/1" })).toEqual(["rename_move owner"]);
  expect(await found({ until: "2020-01-01" })).toEqual([]);
  await expect(found({ since: "1/2/2020" })).rejects.toMatchObject({ code: "bad_arguments" });
});

test("a file's history goes on under its earlier names, however it was moved", async () => {
  const lyra = phone({ "in/a.txt": "a", "in/other.txt": "o" }).open();
  await lyra.call("append_file", { path: "in/a.txt", content: "1" }, ahead);
  await lyra.call("rename_move", { from: "in/a.txt", to: "in/b.txt" }, ahead);
  await lyra.call("write_file", { path: "in/a.txt", content: "a stranger" }, ahead);
  await lyra.call("change_files", { changes: [{ action: "move", from: "in", glob: "*", to: "sorted/" }] }, ahead);
  await lyra.call("append_file", { path: "sorted/other.txt", content: "2" }, ahead);
  await lyra.call("run_command", { command: "mv sorted kept" }, ahead);
  await lyra.call("edit_file", { path: "kept/b.txt", old_content: "1", new_content: "3" }, ahead);
  const found = async (filter: object) => (await lyra.audit.search(filter)).map(({ tool }) => tool);

  const all = ["edit_file", "run_command", "change_files", "rename_move", "append_file"];
  for (const file of ["./kept/b.txt", "b.txt"]) expect(await found({ file }), file).toEqual(all);
  expect(await found({ file: "./kept/b.txt", tool: "append_file" })).toEqual(["append_file"]);
});

test("a file in shared storage has its history, by either of its paths", async () => {
  const lyra = phone({ "Download/a.txt": "in the workspace" }).open();
  const { storage } = lyra.places();
  const changes = ["a", "b"].map((name) => ({ action: "write", path: `Download/${name}.txt`, content: name }));
  await lyra.call("global_change_files", { changes }, ahead);
  await lyra.call("global_rename_move", { from: "Download", to: "Old" }, ahead);
  await lyra.call("run_script", { code: 'await tools.global_append_file({ path: "Old/a.txt", content: "1" })' }, ahead);
  await lyra.undo({}, ahead);
  const found = async (file: string) => (await lyra.audit.search({ file })).map(({ tool }) => tool);

  const all = ["undo", "run_script", "global_rename_move", "global_change_files"];
  for (const file of [`${storage}/Old/a.txt`, "Old/a.txt"]) expect(await found(file), file).toEqual(all);
  expect(await found("./Download/a.txt")).toEqual([]);
});

test("follows a rename in a row that does not say what moved", async () => {
  const lyra = phone().open();
  const { audit } = openCore({ env: { LYRA_HOME: lyra.places().data } });
  for (const [tool, ...paths] of [
    ["write_file", "a/x"],
    ["rename_move", "a", "b"],
  ]) {
    const files = paths.map((path) => ({ path, added: 0, removed: 0 }));
    audit.append({ call: tool, tool, decision: "approved", phase: "outcome", effects: [], files });
  }
  audit.close();
  expect(await lyra.audit.search({ file: "./b/x" })).toMatchObject([{ tool: "rename_move" }, { tool: "write_file" }]);
});

test("joins a call's rows however far apart they are, and shows one that never ended", async () => {
  const lyra = phone().open();
  const { audit } = openCore({ env: { LYRA_HOME: lyra.places().data } });
  const call = { tool: "slow", decision: "safe" } as const;
  for (const id of ["ended", "killed"]) audit.append({ ...call, call: id, phase: "intent", effects: [] });
  for (let index = 0; index < 2500; index++) {
    audit.append({ call: `${index}`, tool: "other", decision: "rejected", phase: "outcome" });
  }
  audit.append({ ...call, call: "ended", phase: "outcome", ok: true });
  audit.close();
  expect(await lyra.audit.search({ tool: "slow" })).toMatchObject([
    { call: "killed", phase: "intent" },
    { call: "ended", phase: "outcome", ok: true, seq: 1 },
  ]);
});
