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
