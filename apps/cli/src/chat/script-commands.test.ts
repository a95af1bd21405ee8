import { describe, expect, test } from "vitest";
import { scriptedModel } from "../../../../test/scripted-model.ts";
import { phone } from "../../test/phone.ts";
import { hasTmux, terminal } from "../../test/terminal.ts";

const code = `const { from = "in", to = "out" } = input;
for (const { name } of (await tools.list_directory({ path: from })).entries)
  await tools.rename_move({ from: from + "/" + name, to: to + "/" + name });
return "all in " + to;`;

describe.skipIf(!hasTmux)("scripts in the chat", () => {
  test("reads fold, the card opens with totals, and a script is saved and run by name", async () => {
    const names = Array.from({ length: 20 }, (_, at) => `in/${at}.txt`);
    const model = await scriptedModel([
      names.map((path) => ["read_file", { path }]),
      [["run_script", { code }]],
      "Moved.",
    ]);
    const p = phone(Object.fromEntries(names.map((name) => [name, "x"])), model.env);
    const t = terminal(p);
    await t.sees("›");
    await t.send("tidy");
    await t.sees(/✓ 17 more: read_file ok.*Move 20 files.*20 to out\/.*\[v\] view.*\[y\] yes/s);
    expect(t.text()).not.toContain("list_directory");
    t.press("v");
    await t.sees(/in\/19\.txt.*The script's code:.*list_directory/s);
    t.press("y");
    await t.sees(/run_script ok\n {2}Moved 20 files\.\n {2}To keep this script: \/save NAME.*Moved\.\n\n.*context/s);
    await t.send("/save re-file");
    await t.sees(/Save the script re-file.*\[y\] yes/s);
    t.press("y");
    await t.sees("Run it with /re-file");
    await t.send('/re-file {"from":"out","to":"kept"}');
    await t.sees(/re-file: Move 20 files.*\[y\] yes/s);
    t.press("y");
    await t.sees("all in kept");
    expect([p.text("kept/19.txt"), model.requests.length]).toEqual(["x", 3]);
  });

  test("lyra scripts run shows its result in words, with no JSON", async () => {
    const p = phone({ "in/a.txt": "x" });
    await p.lyra(["tool", "manage_scripts", JSON.stringify({ action: "save", name: "re-file", code }), "--yes"]);
    const t = terminal(p, ["scripts", "run", "re-file", "--yes"]);
    await t.sees(/run_script ok\n {2}all in out\n {2}Moved 1 file\..*\[exit 0\]/s);
    expect(t.text()).not.toContain('"value"');
  });
});
