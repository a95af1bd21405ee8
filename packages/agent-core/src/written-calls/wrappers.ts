// The marks that models put round a call. They reach the text when a server's template does not fit its model.

/** `<tool_call>`, `<|tool_calls_section_begin|>`, `<｜tool▁call▁begin｜>`, `<minimax:tool_call>` and their like. */
const TAG = String.raw`<\/?[|｜]?(?:\w+[:｜])?(?:(?:start|end|begin)_(?:of_)?)?(?:(?:tool|function)s?[_▁]?(?:calls?|use|code|request|sep|prefix|suffix)|use_tool|tools?(?=>)|python_(?:tag|start|end)|action_(?:start|end)|(?<=(?:start|end)_)action)[\w▁]*[|｜]?>`;
const BRACKETS = String.raw`\[(?:END_|\/)?TOOL_(?:CALLS?|REQUEST)\]|functools(?=\[)`;
const CHANNEL = String.raw`(?:<\|start\|>assistant ?)?(?:<\|channel\|>\w+ ?)?to=(?=functions\.)`;

/** A tag that holds the tool's name: `<function=NAME>` or `<invoke name="NAME">`. */
export const NAMED_TAG = String.raw`<(?:\w+:|｜\w+｜)?(?:function|invoke|tool|tool_call)(?:=| name=)["']?([\w.-]+)["']?>`;

/** Matches at a mark that opens or closes a call. */
export const WRAPPER = new RegExp(`^(?:${TAG}|${BRACKETS}|${CHANNEL})`, "i");

/** Matches whatever may stand before, between and after calls, and means nothing. */
export const FILLER = new RegExp(
  String.raw`(?:[\s,;]|${TAG}|${BRACKETS}|${CHANNEL}|<\|[\w]+\|>|<\/function>|function(?=<))*`,
  "iy",
);
