import type { ModelDelta, ModelReply, ModelRequest } from "@lyra/agent-core";
import type { Client, CompletionEvent } from "./client.ts";
import { argumentsGrammar, nameGrammar, parseArguments, TEXT_GRAMMAR, THOUGHT_GRAMMAR } from "./grammar.ts";
import {
  ANSWER,
  BEFORE_ARGUMENTS,
  BEFORE_NAME,
  BEFORE_THOUGHT,
  type Dialogue,
  describing,
  dialogueOf,
  type OfferedTool,
  thinking,
} from "./prompt.ts";
import type { StepRules } from "./rules.ts";

const LONGEST_NAME_TOKENS = 64;
// Left to itself, a small model starts over from the request, and passes over the result.
const AFTER_RESULT = " The result shows";
const LONGEST_THOUGHT_TOKENS = 100;
// In the main tools these lie in the workspace, and a small model would start them with /path/to.
const PATHS = ["path", "from", "to"];

const WHOLE_CHARACTERS = /^(?:[^"\\]|\\[^u]|\\ud[89ab]..\\u....|\\u(?!d[89ab])....)*/i;

/** Has the model go on from `begun`, its own words so far, after a dialogue. */
export type Write = (
  dialogue: Dialogue,
  begun: string,
  limits: object,
  onPiece?: (piece: CompletionEvent) => void,
) => ReturnType<Client["complete"]>;

type GeneratedStep = Pick<ModelReply, "calls" | "replay"> & { isCut: boolean };

/**
 * One reply, written in parts so that each is held to a grammar: a thought, the name of a tool that may be called, and
 * arguments that fit its schema, or else the answer.
 */
export async function takeStep(
  { turns, tools }: ModelRequest,
  rules: StepRules,
  write: Write,
  onDelta: (delta: ModelDelta) => void,
): Promise<GeneratedStep> {
  const dialogue = dialogueOf(turns, tools);
  if (rules.facts.length > 0) dialogue.push([dialogue.pop(), ...rules.facts].join("\n"));
  const called = new Set(turns.flatMap((turn) => (turn.role === "user" ? [] : turn.calls.map(({ name }) => name))));
  let thought = "";
  const opening = ({ name }: OfferedTool): string => `${thought}${BEFORE_NAME}${name}${BEFORE_ARGUMENTS}`;

  async function answer(): Promise<GeneratedStep> {
    let held = "";
    const unquote = ({ content = "" }: CompletionEvent): void => {
      held += content;
      const whole = WHOLE_CHARACTERS.exec(held)?.[0] ?? "";
      held = held.slice(whole.length);
      onDelta({ type: "text", text: JSON.parse(`"${whole}"`) });
    };
    const { stop_type } = await (tools.length > 0
      ? write(dialogue, `${opening(ANSWER)} {"answer": "`, { grammar: TEXT_GRAMMAR }, unquote)
      : write(dialogue, "", {}, ({ content = "" }) => onDelta({ type: "text", text: content })));
    return { calls: [], isCut: stop_type === "limit" };
  }

  async function choose(open: OfferedTool[]): Promise<OfferedTool> {
    const grammar = nameGrammar(open.map(({ name }) => name));
    const { content } = await write(dialogue, thought + BEFORE_NAME, { grammar, n_predict: LONGEST_NAME_TOKENS });
    return open.find(({ name }) => `${name}",` === content) ?? ANSWER;
  }

  function fillIn(tool: OfferedTool): ReturnType<Write> {
    const shown = tool.spare && !called.has(tool.name) ? describing(dialogue, tool) : dialogue;
    return write(shown, opening(tool), { grammar: argumentsGrammar(tool.parameters, tool.spare ? [] : PATHS) });
  }

  if (tools.length === 0) return answer();
  const think = ({ content: text = "" }: CompletionEvent): void => onDelta({ type: "reasoning", text });
  const limits = { grammar: THOUGHT_GRAMMAR, n_predict: LONGEST_THOUGHT_TOKENS };
  const lead = turns.at(-1)?.role === "assistant" ? AFTER_RESULT : "";
  think({ content: lead });
  thought = thinking(lead + (await write(dialogue, BEFORE_THOUGHT + lead, limits, think)).content);
  return carryOut(await choose(rules.mustCall ? tools : [...tools, ANSWER]), rules.mustCall);

  async function carryOut(tool: OfferedTool, mayLookElsewhere: boolean): Promise<GeneratedStep> {
    if (tool === ANSWER) return answer();
    const { content, stop_type } = await fillIn(tool);
    if (stop_type === "limit") return { calls: [{ name: tool.name, arguments: content }], isCut: true };
    const call = rules.review({ name: tool.name, input: parseArguments(content) });
    if (call)
      return { calls: [{ name: call.name, arguments: JSON.stringify(call.input) }], replay: call.replay, isCut: false };
    // A model that repeats itself has nothing more to do. Pressed for any call, it makes a harmful one, so it may only look.
    const looks = mayLookElsewhere ? tools.filter((other) => other !== tool && !other.changes && !other.spare) : [];
    return carryOut(looks.length > 0 ? await choose(looks) : ANSWER, false);
  }
}
