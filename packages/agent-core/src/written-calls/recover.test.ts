import { expect, test } from "vitest";
import { calls, chunk, converse, says, tool } from "../../test/stand-in.ts";

const ARGS = { path: "a.txt", lines: ["x </tool_call> }"] };
const args = JSON.stringify(ARGS);
const list = JSON.stringify(ARGS.lines);
const call = `{"name": "save_note", "arguments": ${args}}`;
const input = { type: "object", properties: { path: { type: "string" }, lines: { type: "array" } } };

/** Streams `text` whole and a character at a time, which must come to the same. */
async function reply(text: string, finish = "stop") {
  const runs = [];
  for (const pieces of [[text], [...text]]) {
    const ran: unknown[] = [];
    const tools = [tool("save_note", (given) => String(ran.push(given)), { input })];
    const first = [...pieces.map((content) => chunk({ content })), chunk({}, finish)];
    const run = await converse([first, says("Done.")], { tools });
    runs.push({ ran, text: run.text, errors: run.results.map(({ error }) => error), notices: run.of("notice").length });
  }
  expect(runs[1]).toEqual(runs[0]);
  return runs[0]!;
}

test.each([
  `<tool_call>\n${call}\n</tool_call>`,
  `<tool_call>${call}`,
  `<tools>${call}</tools>`,
  `<TOOLCALL>[${call}]</TOOLCALL>`,
  `<function=save_note>${args}</function>`,
  `<tool_call>\n<function=save_note>\n<parameter=path>\na.txt\n</parameter>\n<parameter=lines>\n${list}\n</parameter>\n</function>\n</tool_call>`,
  `<minimax:tool_call><invoke name="save_note"><parameter name="path">a.txt</parameter><parameter name="lines">${list}</parameter></invoke></minimax:tool_call>`,
  `<｜DSML｜function_calls><｜DSML｜invoke name="save_note"><｜DSML｜parameter name="path" string="true">a.txt</｜DSML｜parameter><｜DSML｜parameter name="lines" string="false">${list}</｜DSML｜parameter></｜DSML｜invoke></｜DSML｜function_calls>`,
  `<tool_call>save_note\n<arg_key>path</arg_key>\n<arg_value>a.txt</arg_value><arg_key>lines</arg_key><arg_value>${list}</arg_value>\n</tool_call>`,
  `[TOOL_CALLS] [${call}]`,
  `[TOOL_CALLS]save_note[ARGS]${args}`,
  `[TOOL_REQUEST]${call}[END_TOOL_REQUEST]`,
  `functools[${call}]`,
  `<|python_tag|>{"type": "function", "name": "save_note", "parameters": ${args}}<|eom_id|>`,
  `<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>function<｜tool▁sep｜>save_note\n\`\`\`json\n${args}\n\`\`\`<｜tool▁call▁end｜><｜tool▁calls▁end｜>`,
  `<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>save_note<｜tool▁sep｜>${args}<｜tool▁call▁end｜>`,
  `<|tool_calls_section_begin|><|tool_call_begin|>functions.save_note:0<|tool_call_argument_begin|>${args}<|tool_call_end|>`,
  `<|channel|>commentary to=functions.save_note <|constrain|>json<|message|>${args}<|call|>`,
  `<|START_ACTION|>[{"tool_call_id": "0", "tool_name": "save_note", "parameters": ${args}}]<|END_ACTION|>`,
])("a call in a wrapper runs, and is not shown: %s", async (text) => {
  expect(await reply(`Saving.\n${text}`)).toMatchObject({ ran: [ARGS], text: "Saving.\nDone." });
});

test.each([call, `[\n  ${call}\n]`, `{"tool_calls": [{"type": "function", "function": ${call}}]}`])(
  "so does a reply that is nothing but a call: %s",
  async (text) => expect(await reply(text)).toMatchObject({ ran: [ARGS], text: "Done." }),
);

test.each([
  `<tool_call>{"name": "save_note", "arguments": {"path": "a`,
  `<tool_call>${call}</tool_call>\nI have saved it.`,
  "<function=save_note>\n<parameter=path>\na.txt\n</parameter>",
  "<save_note>\n<path>a.txt</path>\n</save_note>",
  '<|tool_call_start|>[save_note(path="a.txt")]<|tool_call_end|>',
  "<start_function_call>call:save_note{path:<escape>a.txt<escape>}<end_function_call>",
  '[save_note(path="a.txt")]',
  'save_note(path="a.txt")',
  '```tool_code\nprint(default_api.save_note(path="a.txt"))\n```',
  `Action: save_note\nAction Input: ${args}`,
  "{'name': 'save_note', 'arguments': {'path': 'a.txt'}}",
  call,
])("a doubtful one is asked for again: %s", async (text) => {
  expect(await reply(`Saving.\n${text}`)).toMatchObject({
    ran: [],
    text: "Saving.\nDone.",
    errors: [expect.stringMatching(/nothing ran. Send it again/)],
  });
});

test.each([
  `Like this:\n\`\`\`xml\n<tool_call>${call}</tool_call>\n\`\`\`\nThat is all.`,
  `Like this:\n~~~\n<tool_call>${call}</tool_call>`,
  `\`\`\`\`md\n\`\`\`\n<tool_call>${call}</tool_call>\n\`\`\`\n<tool_call>${call}</tool_call>\n\`\`\`\``,
  `Like this:\n\n    <tool_call>${call}</tool_call>`,
  `The page says:\n> <tool_call>${call}</tool_call>`,
  `Write \`<tool_call>${call}</tool_call>\`, or \`\` \` <function=save_note>{} \`\``,
  "Some models use <tool_call> tags, and others <function=name> ones.",
  '{"name": "Ada", "arguments": 3}',
  '{"name": "save_note", "description": "Saves", "parameters": {}}',
  "save_note(path) saves a note (see [1]), if a < b <tools><saw/></tools> [",
])("an example or a mention is the answer, and never runs: %s", async (text) => {
  expect(await reply(text)).toMatchObject({ ran: [], errors: [], text });
});

test("the person hears that a call in a closing code block did not run", async () => {
  const text = `Saving.\n\`\`\`json\n${call}\n\`\`\``;
  expect(await reply(text)).toEqual({ ran: [], errors: [], text, notices: 1 });
});

test("a reply that is only a call in a code block is asked for again, once", async () => {
  const text = `\`\`\`json\n${call}\n\`\`\``;
  expect(await reply(text)).toMatchObject({ ran: [], text: "Done.", errors: [expect.stringMatching(/nothing ran/)] });
  expect(await reply(`${text}\nis the form.`)).toMatchObject({ ran: [], errors: [], text: `${text}\nis the form.` });
  const run = await converse([says(text)], { tools: [tool("save_note")] });
  expect([run.requests.length, run.text, run.of("notice").length]).toEqual([2, text, 1]);
});

test("calls after a code block and a mention run, in order", async () => {
  const text = "```\ncode\n```\nI use <tool_call> tags. ";
  const two = `<tool_call>${call}</tool_call>\n<tool_call>{"name": "save_note"}</tool_call>`;
  expect(await reply(text + two)).toMatchObject({ ran: [ARGS, {}], text: `${text}Done.` });
});

test("a written call needs a yes like any other, and goes back to the model as a real one", async () => {
  const tools = [tool("save_note", undefined, { risk: "changes" })];
  const run = await converse([says(`<tool_call>${call}</tool_call>`), says("No.")], { tools });
  expect(run.results[0].error_code).toBe("rejected");
  const [sent, result] = run.requests[1]!.body.messages.slice(2);
  expect(sent).toMatchObject({
    content: null,
    tool_calls: [{ id: result.tool_call_id, function: { arguments: args } }],
  });
});

test("an echo of a real call does not run twice", async () => {
  const first = [chunk({ content: `<tool_call>${call}</tool_call>` }), ...calls(["save_note", ARGS])];
  const run = await converse([first, says("Done.")], { tools: [tool("save_note")] });
  expect([run.results.length, run.text]).toEqual([1, "Done."]);
});

test("a model that never writes a readable call is stopped, with no answer", async () => {
  const run = await converse([says("<tool_call>{oops")], { tools: [tool("save_note")] });
  expect([run.done.reason, run.text]).toEqual(["stuck", ""]);
});
