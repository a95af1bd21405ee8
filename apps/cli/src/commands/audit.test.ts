import path from "node:path";
import { DatabaseSync } from "node:sqlite";
import { expect, test } from "vitest";
import { jsonLines, phone } from "../../test/phone.ts";

async function afterTwoCalls() {
  const p = phone();
  await p.tool("create_folder", { path: "kept" });
  await p.tool("create_folder", { path: "refused" }, []);
  return p;
}

test("shows each call once, with its decision, and gives every row as JSON", async () => {
  const p = await afterTwoCalls();
  expect((await p.lyra(["audit"])).stdout).toMatch(
    /^.* approved_ahead +create_folder \(ok\).*kept\n.* rejected .*refused\n$/,
  );
  const newest = await p.lyra(["audit", "--limit", "1"]);
  expect([newest.stdout.includes("kept"), newest.stderr]).toEqual([false, expect.stringContaining("earlier calls")]);
  const rows = jsonLines((await p.lyra(["audit", "--json"])).stdout);
  expect(rows.map(({ decision }) => decision)).toEqual(["approved_ahead", "approved_ahead", "rejected"]);
  expect(await p.lyra(["audit", "--verify"])).toMatchObject({ code: 0, stdout: expect.stringContaining(rows[2].hash) });
});

test("searches by words and filters, and says who made each call", async () => {
  const p = await afterTwoCalls();
  expect((await p.lyra(["audit", "--file", "kept"])).stdout).toMatch(/^.*by tool: Create folder kept\n$/);
  const found = jsonLines((await p.lyra(["audit", "FOLDER", "--only", "refused", "--json"])).stdout);
  expect(found).toMatchObject([{ decision: "rejected", from: "tool" }]);
  expect(await p.lyra(["audit", "absent"])).toMatchObject({ code: 0, stdout: "", stderr: "No call matches.\n" });
});

test.for([
  ["UPDATE audit SET entry = replace(entry, 'kept', 'other') WHERE seq = 1", "Row 1 was changed."],
  ["UPDATE audit SET text = NULL WHERE seq = 3", "Row 3 was changed."],
  ["DELETE FROM audit WHERE seq = 2", "Row 2 was removed."],
  ["DELETE FROM audit WHERE seq = 3", "Row 3 was removed."],
])("--verify fails after %s", async ([sql, problem]) => {
  const p = await afterTwoCalls();
  const database = new DatabaseSync(path.join(p.data, "audit.db"));
  database.exec(`DROP TRIGGER no_update; DROP TRIGGER no_delete; ${sql}`);
  database.close();
  expect(await p.lyra(["audit", "--verify"])).toMatchObject({ code: 1, stderr: expect.stringContaining(problem!) });
});

test("archiving is logged under the owner's name, and keeps young rows", async () => {
  const p = phone();
  await p.tool("get_current_time", {});
  expect((await p.lyra(["audit", "--archive", "30"])).stdout).toBe("No row is older than 30 days.\n");
  expect((await p.lyra(["audit"])).stdout).toMatch(/get_current_time.*archive_audit \(ok\), by you/s);
});
