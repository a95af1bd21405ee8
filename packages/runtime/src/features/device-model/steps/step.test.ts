import type { ModelRequest, ModelTurn } from "@lyra/agent-core";
import { successResult } from "@lyra/tool-schemas";
import { expect, test } from "vitest";
import { scratch } from "../../../../../../test/scratch.ts";
import { rulesFor } from "./rules.ts";
import { withShortcuts } from "./shortcuts.ts";
import { situationOf } from "./situation.ts";
import { takeStep, type Write } from "./step.ts";

const tool = (name: string, more = {}) => ({ name, description: `About ${name}.`, parameters: {}, ...more });
const TOOLS = [
  tool("read_file"),
  tool("write_file", { changes: true }),
  tool("set_alarm", { changes: true, spare: true, parameters: { properties: { hour: { type: "integer" } } } }),
];
const MORE_TOOLS = withShortcuts([
  ...TOOLS,
  ...["list_directory", "global_list_directory", "search_text", "run_script"].map((name) => tool(name)),
  ...["change_files", "delete_file_or_folder", "rename_move", "copy_file", "edit_file"].map((name) =>
    tool(name, { changes: true }),
  ),
]);
const user = (text: string): ModelTurn => ({ role: "user", text, media: [] });
const did = (name: string, input: any, ok = true): ModelTurn => ({
  ...{ role: "assistant", text: "", reasoning: "" },
  calls: [{ id: "1", name, input, ok, text: ok ? "ok" : "error", media: [] }],
});
const placesWith = (files) => ({ workspace: scratch(files), storage: scratch({ "DCIM/a.jpg": "" }) });
const gave = (name: string, input: object, content: unknown): ModelTurn => {
  const turn: any = did(name, input);
  Object.assign(turn.calls[0], {
    text: JSON.stringify(content),
    result: successResult(name, { content: content as any }),
  });
  return turn;
};
const calling = (name: string, input: object) => [`${name}",`, ` ${JSON.stringify(input)}}\n`];

/** The script holds what the model writes at each asking, which arrives a character at a time. */
async function step(turns: ModelTurn[], script: string[], tools: ModelRequest["tools"] = TOOLS, job?: any) {
  const asked: { last?: string; limits: any }[] = [];
  const write: Write = async (dialogue, begun, limits, onPiece) => {
    const content =
      !begun.includes("<tool_call>") && begun
        ? " Hm.\n"
        : (script[asked.push({ last: dialogue.at(-1), limits }) - 1] ?? "");
    for (const character of content) onPiece?.({ content: character });
    return { content, stop_type: content.endsWith("…") ? "limit" : "eos" };
  };
  const request = { system: "", tools, turns };
  const files = {
    "a.txt": "a",
    "备忘.txt": "b",
    "Inbox/a.log": "",
    "Inbox/b.log": "",
    "Inbox/cv.pdf": "",
    "相册/a.jpg": "",
  };
  const situation = situationOf(request, placesWith(files));
  const ask = async () => script[asked.push({ limits: {} }) - 1] ?? "";
  let text = "";
  const { calls, isCut } = await takeStep(request, { situation, job, write, ask }, (delta) => {
    if (delta.type === "text") text += delta.text;
  });
  return { asked, text, isCut, calls: calls.map((call) => `${call.name} ${call.arguments}`) };
}

test("an answer is streamed without its quoting", async () => {
  const { text, calls } = await step([user("Hi")], ['final_answer",', String.raw`a\n\"b\" \\ \u00e9\ud83d\ude00 中"`]);
  expect([text, calls]).toEqual(['a\n"b" \\ é😀 中', []]);
});

test("with no tools, as for a summary, the model writes freely", async () => {
  expect(await step([user("Sum up")], ["Notes"], [])).toMatchObject({ text: "Notes", asked: [{ limits: {} }] });
});

test("a tool known by name is described before its arguments are held to its schema", async () => {
  const { asked, calls } = await step([user("Wake me")], calling("set_alarm", { hour: 7 }));
  expect(asked[0]?.limits.grammar).toMatch(/"read_file" \| "write_file" \| "set_alarm" \| "final_answer"/);
  expect(asked[1]).toEqual({
    last: expect.stringContaining("set_alarm(hour?: integer): About set_alarm."),
    limits: { grammar: expect.stringContaining("hour") },
  });
  expect(calls).toEqual(['set_alarm {"hour":7}']);
});

test("arguments that reach the output limit are reported as cut", async () => {
  expect(await step([user("Go")], ['write_file",', '{"path": "…'])).toMatchObject({ isCut: true });
});

test("a call that has just succeeded is not made again", async () => {
  const input = { path: "new.txt", content: "x" };
  const { calls, text } = await step(
    [user("Go"), did("write_file", input)],
    [...calling("write_file", input), 'Done."'],
  );
  expect([calls, text]).toEqual([[], "Done."]);
});

test.each([
  ["a change", [did("write_file", { path: "a.txt" })]],
  ["a new request", [user("Again")]],
])("it may be made again after %s", async (_, since) => {
  const input = { path: "a.txt" };
  expect((await step([user("Go"), did("read_file", input), ...since], calling("read_file", input))).calls).toHaveLength(
    1,
  );
});

test.each([
  ["a.txt", [], "read_file"],
  ["./a.txt", [did("read_file", { path: "a.txt" })], "write_file"],
  ["new.txt", [], "write_file"],
])("writing %s after %j calls %s", async (path, before, name) => {
  const { calls } = await step([user("Go"), ...before], calling("write_file", { path, content: "x" }));
  expect(calls[0]?.split(" ")[0]).toBe(name);
});

test.each([
  ["What is in a.txt?", "a.txt"],
  ["看看a.txt里有什么", "a.txt"],
  ["读一下 备忘.txt，好吗", "备忘.txt"],
  ["Sum up https://example.org", "https://example.org"],
])("a model that would answer %j with no look thinks again", async (request, source) => {
  const { asked, calls } = await step([user(request)], ['final_answer",', ...calling("read_file", {})]);
  expect(asked[1]?.last).toContain(`You have not seen ${source}.`);
  expect(calls).toEqual(["read_file {}"]);
});

test.each(["What is node.js?", 'Review this\n\n<attachment name="diff">\na.txt\n</attachment>'])(
  "%j is answered at once",
  async (request) => {
    expect((await step([user(request)], ['final_answer",', 'So."'])).text).toBe("So.");
  },
);

test("no call is forced on a request that only mentions a file", async () => {
  const script = ['final_answer",', 'final_answer",', 'I will not."'];
  expect(await step([user("Do not open a.txt")], script)).toMatchObject({ calls: [], text: "I will not." });
});

test("after a change was put off for a look, the model cannot claim that it is made", async () => {
  const looked = { ...did("read_file", { path: "a.txt" }), replay: { isPutOff: true } };
  const { asked } = await step([user("Go"), looked], calling("write_file", { path: "a.txt" }));
  expect(asked[0]?.limits.grammar).not.toContain("final_answer");
  expect(asked[0]?.last).toContain("Nothing has been changed so far. My request was: Go");
});

test("a file that was read whole is not read again in parts", async () => {
  const script = [...calling("read_file_lines", { path: "a.txt" }), 'Done."'];
  const turns = [user("Go"), did("read_file", { path: "a.txt" })];
  expect(await step(turns, script, [...TOOLS, tool("read_file_lines")])).toMatchObject({ calls: [], text: "Done." });
});

test("a command stays the command that was written", async () => {
  const input = { command: "curl https://example.org > README.md" };
  const tools = [tool("run_command"), tool("read_web_page")];
  const { calls } = await step([user("Go")], calling("run_command", input), tools);
  expect(calls).toEqual([`run_command ${JSON.stringify(input)}`]);
});

test.each([
  ["Inbox", "list_directory"],
  ["DCIM", "global_list_directory"],
])("a change of many files in %s waits for %s", async (folder, name) => {
  const { calls } = await step([user("Go")], calling("delete_files", { folder }), MORE_TOOLS);
  expect(calls).toEqual([`${name} {"path":"${folder}"}`]);
});

test.each([
  ["delete_file_or_folder", { path: "Inbox/cv.pdf" }, false],
  ["delete_file_or_folder", { path: "Inbox" }, false],
  ["delete_file_or_folder", { path: "Inbox/ore" }, false],
  ["delete_files", { folder: "Inbox" }, false],
  ["delete_files", { folder: "相册" }, false],
  ["delete_file_or_folder", { path: "Inbox/core" }, true],
  ["delete_file_or_folder", { path: "Inbox/spam.txt" }, true],
])("after one deletion, whether %s of %j is made: %s", async (name, input, isMade) => {
  const turns = [
    user("Delete the .log and .bak files in Inbox, core, and whatever mentions a prize."),
    did("list_directory", { path: "Inbox" }),
    gave("search_text", { query: "prize" }, { matches: ["Inbox/spam.txt:1: A prize!"] }),
    did("delete_files", { folder: "Inbox" }),
  ];
  const { calls } = await step(turns, [...calling(name, input), 'Done."'], MORE_TOOLS);
  expect(calls).toHaveLength(isMade ? 1 : 0);
});

test("a figure that no result holds is not shown, and a tool works it out", async () => {
  const turns = [user("Total?"), gave("read_file", { path: "a.txt" }, "1204.50, 31")];
  const script = ['final_answer",', 'It is 1,230."', ...calling("calculate", { expression: "1204.5 + 31" })];
  expect(await step(turns, script, MORE_TOOLS)).toMatchObject({
    text: "",
    calls: [expect.stringMatching(/^run_script.*1204.5 \+ 31/)],
  });
  const quoting = ['final_answer",', String.raw`1. 1,204.5\n2. 31"`];
  expect((await step(turns, quoting, MORE_TOOLS)).text).toBe("1. 1,204.5\n2. 31");
});

test("after a failure, the model is told what the request names", async () => {
  const turns = [user("Delete a.txt, not b.txt."), did("read_file", { path: "a" }, false)];
  const { asked } = await step(turns, calling("read_file", { path: "a.txt" }));
  expect(asked[0]?.last).toMatch(/not b.txt.\nThe file a.txt exists.$/);
});

test("a look that found nothing is no ground for an answer, but a refusal is, and so are three tries", () => {
  const isDoubted = (...turns: ModelTurn[]) =>
    !!rulesFor(
      situationOf(
        { system: "", tools: TOOLS, turns: [user("Tidy Notes"), ...turns] },
        placesWith({ "Notes/a.txt": "a" }),
      ),
    ).doubt;
  const missed = (path: string) => did("read_file", { path }, false);
  expect(isDoubted(missed("Note"))).toBe(true);
  expect(isDoubted(gave("search_files", { query: "x" }, { matches: [] }))).toBe(true);
  expect(isDoubted(missed("Note"), did("read_file", { path: "Notes/a.txt" }))).toBe(false);
  expect(isDoubted(did("write_file", { path: "b" }, false))).toBe(false);
  expect(isDoubted(missed("a"), missed("b"), missed("c"))).toBe(false);
});

test("a model that repeats a fruitless look is offered the other ways of looking, and no change", async () => {
  const turns = [user("What is in a.txt?"), did("read_file", { path: "b" }, false)];
  const script = [...calling("read_file", { path: "b" }), ...calling("list_directory", {})];
  const { asked, calls } = await step(turns, script, [...TOOLS, tool("list_directory")]);
  expect(asked[2]?.limits.grammar).toMatch(/\("list_directory"\)/);
  expect(calls).toEqual(["list_directory {}"]);
});

test.each([
  ["tidy my inbox.", "The folder Inbox exists."],
  ["把照片放到相册里", "The folder 相册 exists."],
  ["What is in DCIM?", "The folder DCIM exists."],
  ["Inboxes, data.txt and a.txt.bak", ""],
])("the model is told at the start what %j names", async (request, fact) => {
  const { asked } = await step([user(request)], calling("search_text", {}), MORE_TOOLS);
  expect(asked[0]?.last).toBe(`${request}\n${fact}`.trim());
});

test.each([
  ["Tidy Inbox", "Inbox/photo.jpg", 'list_directory {"path":"Inbox"}'],
  ["Tidy Inbox", "cv.pdf", 'delete_file_or_folder {"path":"Inbox/cv.pdf"}'],
  ["Delete Inbox/gone.txt", "Inbox/gone.txt", 'delete_file_or_folder {"path":"Inbox/gone.txt"}'],
])("after %j, the missing path %s leads to %s", async (request, path, call) => {
  expect((await step([user(request)], calling("delete_file_or_folder", { path }), MORE_TOOLS)).calls).toEqual([call]);
});

const jobOf = (shortcut: string, chosen = "by kind or name") => ({ shortcut, chosen });
const afterListing = (request: string, ok = true) => [user(request), did("list_directory", { path: "Inbox" }, ok)];

test("a copy of one file, where a kind was to be moved, becomes the move of them all", async () => {
  const script = [...calling("copy_file", { from: "Inbox/a.log", to: "Old/a.log" }), 'logs"'];
  const { calls } = await step(afterListing("Move the logs in Inbox to Old"), script, MORE_TOOLS, jobOf("move_files"));
  expect(calls).toEqual(['change_files {"changes":[{"action":"move","from":"Inbox","to":"Old/","glob":"*.log"}]}']);
});

test.each(["Inbox/a.txt", "a.txt"])("one renaming, to %s, is the example for the rest", async (to) => {
  const script = calling("rename_move", { from: "Inbox/a.log", to });
  const { calls } = await step(afterListing("In Inbox, make .log .txt"), script, MORE_TOOLS, jobOf("rename_files"));
  expect(calls[0]).toContain('"old_name_part":".log","new_name_part":".txt"');
});

test.each([
  ["Delete a.log in Inbox", "by kind or name"],
  ["Delete the newest log in Inbox", "by date"],
])("%j stays the deletion of one file", async (request, chosen) => {
  const script = calling("delete_file_or_folder", { path: "Inbox/a.log" });
  const { calls } = await step(afterListing(request), script, MORE_TOOLS, jobOf("delete_files", chosen));
  expect(calls).toEqual(['delete_file_or_folder {"path":"Inbox/a.log"}']);
});

test.each([
  ["they are to be chosen by date", true, "by date", "not by date"],
  ["the folder could not be listed", false, "by kind or name", "could not be listed"],
])("no files are chosen if %s", async (_, isListed, chosen, reason) => {
  const script = [...calling("delete_files", { folder: "Inbox" }), 'No."'];
  const turns = afterListing("Delete the old logs in Inbox", isListed);
  const { calls, asked } = await step(turns, script, MORE_TOOLS, jobOf("delete_files", chosen));
  expect([calls, asked.at(-1)?.last]).toEqual([[], expect.stringContaining(reason)]);
});

test("a model that would report a change that it never made is told so, and may still decline", async () => {
  const script = ['final_answer",', 'final_answer",', 'I did not."'];
  const { asked, text } = await step(afterListing("Clear Inbox"), script, MORE_TOOLS, jobOf("delete_files"));
  expect([asked[1]?.last, text]).toEqual([expect.stringContaining("Nothing has been changed yet."), "I did not."]);
});

test.each([
  ["Delete my CV from Inbox", jobOf("delete_files"), "delete_file_or_folder", { path: "Inbox/cv.pdf" }, []],
  [
    "Make the newest in Inbox a .txt",
    jobOf("rename_files", "by date"),
    "rename_move",
    { from: "Inbox/a.log", to: "Inbox/a.txt" },
    [],
  ],
  [
    "Move the folder Inbox into Old",
    jobOf("move_files"),
    "rename_move",
    { from: "Inbox", to: "Old/Inbox" },
    ['Inbox folder"'],
  ],
])("%j stays the call that was written", async (request, job, name, input, answers) => {
  const { calls } = await step(afterListing(request), [...calling(name, input), ...answers], MORE_TOOLS, job);
  expect(calls).toEqual([`${name} ${JSON.stringify(input)}`]);
});

test.each(["", "global_"])("of two folders of one name, the one that %slist_directory showed is meant", (area) => {
  const turns = [user("Clear DCIM"), did(`${area}list_directory`, { path: "DCIM" })];
  const { locate } = situationOf({ system: "", tools: MORE_TOOLS, turns }, placesWith({ "DCIM/b.jpg": "" }));
  expect(locate("DCIM").area).toBe(area);
});

test("a file that the listing left out is not put to the model", async () => {
  const listing = { path: "Inbox", entries: [{ name: "cv.pdf", kind: "file" }] };
  const turns = [user("Delete my papers in Inbox"), gave("list_directory", { path: "Inbox" }, listing)];
  const script = [...calling("delete_files", { folder: "Inbox" }), 'papers"', " delete\n"];
  const { calls } = await step(turns, script, MORE_TOOLS, jobOf("delete_files"));
  expect(calls).toEqual(['change_files {"changes":[{"action":"delete","path":"Inbox","glob":"*.pdf"}]}']);
});
