import path from "node:path";
import { openDatabase } from "@lyra/approval-audit/internal";
import { ownStart } from "@lyra/platform/process";
import { expect, test } from "vitest";
import { phone } from "../../../test/phone.ts";
import { MIGRATIONS } from "./migrations.ts";

const TIME = "2026-01-01T00:00:00.000Z";

/** A phone whose `lyra.db` is at `version`, with these rows. */
function storedAt(version, table, rows) {
  const p = phone({ "tmp.txt": "keep" });
  const database = openDatabase(path.join(p.data, "lyra.db"), MIGRATIONS.slice(0, version));
  for (const row of rows) database.run(`INSERT INTO ${table} VALUES (${row.map(() => "?")})`, ...row);
  database.close();
  return p;
}

test.each([1, 5])("from version %i, a rule with no folder goes, and one with no port is narrowed", async (version) => {
  const kept = ["local wc", "local mkdir", "local git commit", "ssh:nas git stash list", "local pm list"];
  const dropped = ["local rm tmp.txt", "local npm run build", "local /bin/ls", "local git -C a log", "local make all"];
  const rules = [
    ...[...dropped, ...kept].map((scope) => ["run", scope]),
    ["run-exactly", "local rm a\n/notes"],
    ["connect-private", "10.0.0.2 port 81"],
    ["connect-private", "10.0.0.1"],
  ];
  const rows = rules.map(([action, scope], id) => [`${id}`, TIME, action, scope, "changes", null]);
  const p = storedAt(version, "rules", rows);
  const lyra = p.open();
  const narrowed = ["10.0.0.1 port 80", "10.0.0.1 port 443"];
  const scopes = lyra.rules.list().map(({ scope }) => scope);
  expect(scopes).toEqual([...kept, "local rm a\n/notes", "10.0.0.2 port 81", ...narrowed]);
  expect((await lyra.call("run_command", { command: "rm tmp.txt" })).ok).toBe(false);
  expect((await lyra.call("run_command", { command: "mkdir new" })).ok).toBe(true);
  expect(p.text("tmp.txt")).toBe("keep");
});

test("weekly schedules keep their days, and a run that was paused is cancelled", async () => {
  const row = (id, days, more = {}) => {
    const timing = { schedule_type: "weekly", ...days, hour: 9, minute: 0 };
    const task = { id, title: id, prompt: "Go", timing, enabled: false, workspace: "/w", since: TIME };
    return [id, JSON.stringify({ ...task, ...more })];
  };
  const p = storedAt(5, "schedules", [
    row("paused", { day_of_week: 7 }, { lastRun: { started: TIME, status: "running" } }),
    row("by hand", { day_of_week: 1, days_of_week: [1, 5] }, { lastRun: { started: "2026-02-01", status: "running" } }),
  ]);
  const tasks = await p.open().schedules.list();
  expect(tasks).toMatchObject([
    { days_of_week: [7], last_run: { status: "cancelled" } },
    { days_of_week: [1, 5], last_run: { status: "running" } },
  ]);
  expect(JSON.stringify(tasks)).not.toContain("day_of_week");
});

test("a conversation is at work only while the very process that claimed it lives", () => {
  const row = (id, seen) => [id, id, "chat", "/w", 0, 0, 0, 0, "{}", process.pid, seen, null, null];
  const p = storedAt(5, "conversations", [row("fresh", Date.now() + 600_000), row("lapsed", 0)]);
  const { history } = p.open();
  expect([history.get("fresh").running, history.get("lapsed").running]).toEqual([true, false]);

  const database = openDatabase(path.join(p.data, "lyra.db"), MIGRATIONS);
  const runningWith = (start) => {
    database.run("UPDATE conversations SET runner_start = ?", start);
    return history.get("fresh").running;
  };
  expect([runningWith(ownStart()), runningWith("earlier")]).toEqual([true, false]);
  database.close();
});

test("a request goes with its process, though another has been given that id", () => {
  const row = (id) => [id, id, null, "tool", "{}", process.pid, 0, Date.now() + 600_000, null];
  const p = storedAt(5, "approvals", [row("a"), row("b")]);
  const database = openDatabase(path.join(p.data, "lyra.db"), MIGRATIONS);
  database.run("UPDATE approvals SET start = 'earlier' WHERE id = 'b'");
  database.close();
  expect(p.open().approvals.list()).toMatchObject([{ id: "a" }]);
});

test("messages from before are found by an attachment's name and by an answer", () => {
  const p = storedAt(5, "conversations", [["c", "t", "chat", "/w", 0, 0, 3, 0, "{}", null, null, null, null]]);
  const database = openDatabase(path.join(p.data, "lyra.db"), MIGRATIONS.slice(0, 5));
  const messages = [
    { role: "user", content: "see this", attachments: [{ name: "Lease.docx", text: "rent" }] },
    { role: "assistant", content: "", calls: [{ id: "q", tool: "ask_user", arguments: { question: "Which flat?" } }] },
    { role: "tool", id: "q", result: { content: { answer: "The attic" } } },
  ];
  for (const [at, message] of messages.entries())
    database.run("INSERT INTO messages VALUES (?1, 'c', ?1, 0, ?2)", at, JSON.stringify(message));
  database.run("INSERT INTO said (rowid, text) VALUES (0, 'see this')");
  database.close();
  const { history } = p.open();
  const found = ["see lease.docx", "flat", "attic", "rent"].map((query) =>
    history.search(query).map(({ role }) => role),
  );
  expect(found).toEqual([["user"], ["assistant"], ["user"], []]);
});
