import fs from "node:fs";
import path from "node:path";
import { loadSqlite } from "@lyra/platform";
import { spell } from "@lyra/tool-schemas";
import { expect, test } from "vitest";
import { backupOfChats } from "../../../test/chat-backups.ts";
import { phone } from "../../../test/phone.ts";

const yes = { approveUpTo: "destructive" } as const;
const text = (id: string, at: number) => `${id} says ${at}. `.repeat(id === "b" && at === 1 ? 2000 : 30);

/** Zeroes the `nth` page of that kind in a table or index, backs up, and restores on another phone. */
async function salvaged(name: string, kind: string, nth = 0) {
  const p = phone({ "b.zip": await backupOfChats(["a", "b", "c"], 40, text) });
  const first = p.open();
  await (await first.backup()).import({ path: "b.zip" }, yes);
  first.memories.save({ content: "likes marzipan" });
  await first.close();
  const file = path.join(p.data, "lyra.db");
  const raw = new (loadSqlite().DatabaseSync)(file);
  const pages = raw
    .prepare("SELECT pgoffset FROM dbstat WHERE name = ? AND pagetype = ? ORDER BY path")
    .all(name, kind);
  raw.close();
  const start = Number(pages.at(nth)!.pgoffset);
  fs.writeFileSync(file, fs.readFileSync(file).fill(0, start, start + 4096));

  const [lyra, there] = [p.open(), phone().open()];
  const made = await (await lyra.backup()).export({ path: "saved.zip" }, yes);
  expect(made.error).toBe("");
  const { warning, warning_words } = made.content as any;
  expect(warning_words?.phrase && spell(warning_words)).toBe(warning);
  const restored = await (await there.backup()).import({ path: p.at("saved.zip") }, yes);
  expect(restored.error).toBe("");
  const chats = ["a", "b", "c"].map((id) => there.history.messages(id).map(({ message }) => message as any));
  for (const chat of chats)
    expect(chat.filter(({ role }) => role === "tool").map(({ id }) => id)).toEqual(
      chat.flatMap(({ calls = [] }) => calls.map(({ id }: any) => id)),
    );
  const whole = chats.flat().filter((message) => !JSON.stringify(message).includes("could not be read")).length;
  return {
    lyra,
    there,
    whole,
    warning,
    leftOut: (restored.content as any).left_out.map(String),
  };
}

test.each([0, -1])("a long message with a damaged page (%i) is the only loss, and is named", async (nth) => {
  const { whole, warning, leftOut } = await salvaged("messages", "overflow", nth);
  expect(whole).toBe(119);
  expect(warning).toMatch(/lyra\.db is damaged.* 1 message of "Chat b"/);
  expect(leftOut).toEqual([expect.stringContaining('1 message of "Chat b"')]);
});

test.each([2, -1])("a page of messages (%i) costs only those, and the doctor gives the way back", async (nth) => {
  const { lyra, whole, warning } = await salvaged("messages", "leaf", nth);
  expect(whole).toBeGreaterThan(108);
  expect(warning).toContain(`${120 - whole} message`);
  for await (const { name, message } of lyra.doctor())
    if (name === "Data folder") return expect(message).toMatch(/lyra\.db is damaged.*saves all that can be read/);
  expect.unreachable();
});

test("a damaged index costs nothing", async () => {
  expect(await salvaged("sqlite_autoindex_messages_1", "leaf")).toMatchObject({ whole: 120, warning: undefined });
});

test("conversations outlive their list", async () => {
  expect(await salvaged("conversations", "leaf")).toMatchObject({
    whole: 120,
    warning: expect.stringContaining("titles"),
  });
});

test("a feature's damaged table is named", async () => {
  expect(await salvaged("memories", "leaf")).toMatchObject({
    whole: 120,
    warning: expect.stringContaining("memories"),
  });
});
