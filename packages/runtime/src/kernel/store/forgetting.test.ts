import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { scriptedModel } from "../../../../../test/scripted-model.ts";
import { collect, phone } from "../../../test/phone.ts";

test("what is deleted cannot be read from the store or its index, even while another Lyra has it open", async () => {
  const p = phone({ "diary.txt": "xqzdiary\n".repeat(3000) });
  const lyra = p.open((await scriptedModel([[["read_file", { path: "diary.txt" }]]])).env);
  p.open().history.list();
  const session = lyra.session();
  await collect(session.run("read ψωξ"));
  const [deleted, changed] = ["xqzgone", "xqzold"].map((content) => lyra.memories.save({ content }));
  const stored = () =>
    ["lyra.db", "lyra.db-wal"].map((name) => fs.readFileSync(path.join(p.data, name), "utf8")).join();
  const traces = () => ["xqzdiary", "ψωξ", "xqzgone", "xqzold"].filter((text) => stored().includes(text));
  expect(traces()).toHaveLength(4);
  lyra.history.delete(session.id);
  expect(traces()).toEqual(["xqzgone", "xqzold"]);
  lyra.memories.delete(deleted.id);
  expect(traces()).toEqual(["xqzold"]);
  lyra.memories.update(changed.id, { content: "new" });
  expect(traces()).toEqual([]);
});
