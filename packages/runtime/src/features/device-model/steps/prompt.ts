import type { ModelRequest, ModelTurn } from "@lyra/agent-core";
import { clip } from "@lyra/platform";
import type { JsonSchema } from "@lyra/tool-schemas";
import { EXAMPLES } from "./examples.ts";

export const BEFORE_THOUGHT = "Thought:";
export const BEFORE_NAME = '<tool_call>\n{"name": "';
export const BEFORE_ARGUMENTS = '", "arguments":';

const LONGEST_DESCRIPTION = 300;
const LONGEST_REMINDER = 400;

export type OfferedTool = ModelRequest["tools"][number];

/** Answering is one more call. Left free to talk, a small model explains how to do the work, and does not do it. */
export const ANSWER: OfferedTool = {
  name: "final_answer",
  description: "Give the user the answer, when the work is done or needs no tool. It changes nothing.",
  parameters: { type: "object", properties: { answer: { type: "string" } }, required: ["answer"] },
};

/** The person's side and the model's, by turns. It starts and ends with the person's. */
export type Dialogue = string[];

/** A schema in the fewest words. Text needs none, as most arguments are text. */
function shape(schema: JsonSchema): string {
  const { properties, items, enum: values, type } = schema;
  const choices = (schema.anyOf ?? schema.oneOf) as JsonSchema[] | undefined;
  if (choices) return choices.map((choice) => shape(choice) || "string").join(" | ");
  if (Array.isArray(values)) return values.map((value) => JSON.stringify(value)).join("|");
  if ("const" in schema) return JSON.stringify(schema.const);
  if (properties) return `{${fields(schema)}}`;
  if (items) return `[${shape(items as JsonSchema) || "string"}]`;
  return type === "string" ? "" : String(type ?? "");
}

function fields({ properties = {}, required }: JsonSchema): string {
  return Object.entries(properties as Record<string, JsonSchema>)
    .map(([name, schema]) => {
      const isRequired = Array.isArray(required) && required.includes(name);
      return [isRequired ? name : `${name}?`, shape(schema)].filter(Boolean).join(": ");
    })
    .join(", ");
}

const signature = ({ name, description, parameters }: OfferedTool): string =>
  `- ${name}(${fields(parameters)}): ${clip(description, LONGEST_DESCRIPTION)}`;

function examplesFor(tools: OfferedTool[]): string[] {
  const usable = EXAMPLES.filter(({ steps }) => steps.every(([, name]) => tools.some((tool) => tool.name === name)));
  return usable.map(({ request, steps, ending: [thought, answer] }) =>
    [
      `User: ${request}`,
      ...steps.map(([thought, name, input, result]) => `${written(thought, name, input)}\nResult: ${result}`),
      written(thought, ANSWER.name, { answer }),
    ].join("\n"),
  );
}

/** The start of every prompt: the main tools described, and all others by name alone. */
export function systemText({ system, tools }: ModelRequest): string {
  if (tools.length === 0) return system;
  const spare = tools.filter((tool) => tool.spare).map(({ name }) => name);
  return [
    system,
    `Tools:\n${[...tools, ANSWER].flatMap((tool) => (tool.spare ? [] : signature(tool))).join("\n")}`,
    spare.length > 0 && `More tools, for other jobs: ${spare.join(", ")}`,
    "Each of your turns is one short thought and one call. Made-up examples:",
    ...examplesFor(tools),
    "The examples end here.",
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** Adds to the person's last turn how a tool is called that the model knows only by name. */
export function describing(dialogue: Dialogue, tool: OfferedTool): Dialogue {
  return dialogue.with(-1, `${dialogue.at(-1)}\n\nTool:\n${signature(tool)}`);
}

/** With a space after each comma and colon, as models write it. */
const spaced = (value: unknown): string => JSON.stringify(value, null, 1).replace(/,\n */g, ", ").replace(/\n */g, "");

export const thinking = (thought: string): string => thought && `${BEFORE_THOUGHT} ${thought.trim()}\n`;

const written = (thought: string, name: string, input: object): string =>
  `${thinking(thought)}${BEFORE_NAME}${name}${BEFORE_ARGUMENTS} ${spaced(input)}}\n</tool_call>`;

/** What the person wrote, without what was attached to it. */
export const withoutAttachments = (text: string): string => text.split("\n\n<attachment ", 1).join("");

/** Each call is a turn of its own, and each result ends with the request, which a small model soon forgets. */
export function dialogueOf(turns: ModelTurn[], tools: OfferedTool[]): Dialogue {
  const undescribed = new Map(tools.filter((tool) => tool.spare).map((tool) => [tool.name, tool]));
  let dialogue: Dialogue = [];
  let request = "";
  const add = (side: 0 | 1, text: string): void => {
    if (dialogue.length % 2 === side) dialogue.push(text);
    else if (dialogue.length === 0) dialogue.push("", text);
    else dialogue.push(`${dialogue.pop()}\n\n${text}`);
  };
  let hasActed = false;
  for (const turn of turns) {
    if (turn.role === "user") {
      [request, hasActed] = [withoutAttachments(turn.text), false];
      add(0, turn.text);
      continue;
    }
    const thought = turn.reasoning;
    if (turn.calls.length === 0)
      add(1, tools.length > 0 ? written(thought, ANSWER.name, { answer: turn.text }) : turn.text);
    for (const { name, input, text, ok } of turn.calls) {
      const tool = undescribed.get(name);
      if (tool && dialogue.length % 2 === 1) dialogue = describing(dialogue, tool);
      undescribed.delete(name);
      hasActed ||= ok && tools.some((other) => other.name === name && other.changes);
      add(1, written(thought, name, input));
      add(0, `<tool_response>\n${text}\n</tool_response>\n${reminder(request, hasActed)}`);
    }
  }
  if (dialogue.length % 2 === 0) dialogue.push("Go on.");
  return dialogue;
}

/** A small model that has read a file is quick to believe that it has also changed it, and one that has changed it goes on. */
function reminder(request: string, hasActed: boolean): string {
  const quoted = request.length > LONGEST_REMINDER ? "" : `My request was: ${request}`;
  const state = hasActed ? "If that is all done, give the final answer." : "Nothing has been changed so far.";
  return (hasActed ? [quoted, state] : [state, quoted]).filter(Boolean).join(" ");
}
