import { openLyra } from "@lyra/runtime";
import { describe, expect, test } from "vitest";
import { type Reply, scriptedModel } from "../../../../test/scripted-model.ts";
import { jsonLines, phone } from "../../test/phone.ts";
import { hasTmux, terminal } from "../../test/terminal.ts";

const READY = "[y] yes";
const write = (path: string, content = "new"): Reply => [["write_file", { path, content }]];
const removal: Reply = [["run_command", { command: "rm -rf build" }]];

/** A chat whose first reply waits for `release`. */
async function chat([first, ...later]: Reply[], files = {}) {
  const { promise, resolve: release } = Promise.withResolvers<void>();
  const model = await scriptedModel([() => promise.then(() => first), ...later]);
  const p = phone(files, model.env);
  const t = terminal(p);
  await t.sees("›");
  await t.send("go");
  await t.sees("Working");
  return { p, t, release, heard: () => JSON.stringify(model.requests.at(-1).messages) };
}

describe.skipIf(!hasTmux)("the approval card", () => {
  test("shows the target and a coloured diff, takes one key, and the change can be undone", async () => {
    const { p, t, release } = await chat([write("笔记.md", "牛奶\n"), "All set."], { "笔记.md": "milk\n" });
    release();
    await t.sees(READY);
    expect(t.text()).toMatch(/│ .*笔记\.md\n.*│ -milk\n│ \+牛奶\n/s);
    expect(t.coloured()).toContain("\x1b[32m+牛奶");
    expect(p.text("笔记.md")).toBe("milk\n");
    t.type("y");
    await t.sees(/╰ Approved\n✓ write_file ok\n {2}笔记\.md \+1 -1\n\nAll set\.\n\n200 in, 20 out/);
    expect(p.text("笔记.md")).toBe("牛奶\n");

    await t.send("/undo");
    await t.sees(READY);
    t.type("y");
    await t.sees("✓ undo ok");
    expect(p.text("笔记.md")).toBe("milk\n");
  });

  test("of many files shows totals first and the rest on demand, with one undo and one redo", async () => {
    const names = Array.from({ length: 2000 }, (_, index) => `in/IMG_${index}.${index % 4 ? "jpg" : "mp4"}`);
    const changes = [{ action: "move", from: "in", glob: "*", to: "in/{ext}/" }];
    const files = Object.fromEntries(names.map((name) => [name, ""]));
    const { p, t, release } = await chat([[["change_files", { changes }]], "Sorted."], files);
    release();
    await t.sees(READY);
    expect(t.text()).toMatch(
      /│ Move 2,000 files in in\n│\n│ +1,500 to in\/jpg\/\n│ +500 to in\/mp4\/\n.*more lines not shown/,
    );
    t.type("v");
    await t.sees("in/IMG_1001.jpg");
    await t.sees(/1\D?003 more lines/);
    t.type("y");
    await t.sees("Sorted.");
    await p.lyra(["undo", "--yes"]);
    expect([p.has("in/IMG_0.mp4"), p.has("in/mp4")]).toEqual([true, false]);
    await p.lyra(["redo", "--yes"]);
    expect(p.has("in/mp4/IMG_0.mp4")).toBe(true);
  });

  test("is not answered by keys typed before it, or by a sentence typed across it", async () => {
    const { p, t, release, heard } = await chat([write("a.txt")]);
    t.type("y");
    await t.sees("› y");
    release();
    await t.sees(READY);
    t.type("yes and also");
    await t.sees(/\[y\] yes.*› yyes and also/s);
    expect(p.has("a.txt")).toBe(false);
    t.type("r");
    await t.sees("Why not");
    await t.send("用别的名字");
    await t.sees(/done\n.*› yyes and also/s);
    expect([p.has("a.txt"), heard()]).toEqual([false, expect.stringContaining("Rejected: 用别的名字")]);
  });

  test("says how much of a preview is unseen, and makes a rule that can be revoked", async () => {
    const lines = Array.from({ length: 50 }, (_, index) => `line ${index + 1}`).join("\n");
    const { p, t, release } = await chat([write("sub/a.txt", `${lines}\n`), write("sub/b.txt")]);
    release();
    await t.sees(/… 21 more lines not shown: \[v\] view.*\[a\] always, to:\n│ Create, change and move/s);
    t.type("v");
    await t.sees("+line 50");
    expect(t.text()).not.toContain("not shown");
    t.type("a");
    await t.sees("done");
    expect(p.has("sub/b.txt")).toBe(true);
    const [rule] = jsonLines((await p.lyra(["rules", "--json"])).stdout);
    await p.lyra(["rules", "revoke", rule.id]);
    expect((await p.tool("write_file", { path: "sub/c.txt", content: "" }, [])).error_code).toBe("rejected");
  });

  test("needs a typed word for what is destructive, and the end of a sentence is not that word", async () => {
    const { p, t, release } = await chat([removal], { "build/a.o": "" });
    t.type("I said ");
    await t.sees("› I said");
    release();
    await t.sees(/╔ +DESTRUCTIVE.*║ rm -rf build.*Finish your message/s);
    await t.send("yes");
    await t.sees("Type yes");
    await t.send("y");
    await t.sees(/╚ ›$/);
    expect(p.has("build")).toBe(true);
    await t.send("yes");
    await t.sees("run_command ok, exit code 0");
    expect(p.has("build")).toBe(false);
  });

  test("goes away when another process answers, and the next request takes its turn", async () => {
    const read = (path: string): [string, unknown] => ["global_read_file", { path }];
    const { p, t, release, heard } = await chat([[read("a.txt"), read("b.txt")]], {
      "../a.txt": "apple",
      "../b.txt": "berry",
    });
    release();
    await t.sees(READY);
    const shown = /[ab]\.txt/.exec(t.text())![0];
    const other = openLyra({ env: p.env });
    other.approvals.answer(other.approvals.list().find(({ request }) => request.summary.includes(shown))!.id, {
      approved: true,
    });
    await other.close();
    await t.sees(/No longer waiting here.*Allow this access\?.*\[y\] yes/s);
    t.type("n");
    await t.sees("done");
    expect(heard().match(/apple|berry/g)).toEqual([shown === "a.txt" ? "apple" : "berry"]);
  });

  test("asks on the terminal when input is piped, and Ctrl-C is a no", async () => {
    const p = phone();
    const t = terminal(p, ["tool", "create_folder", "-"], { before: `echo '{"path":"a"}' | ` });
    await t.sees(READY);
    expect(t.text()).not.toContain("this conversation");
    t.press("C-c");
    await t.sees("[exit 130]");
    expect(p.has("a")).toBe(false);
  });
});
