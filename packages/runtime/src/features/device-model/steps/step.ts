import type { ModelDelta, ModelReply, ModelRequest } from "@lyra/agent-core";
import type { Client, CompletionEvent } from "./client.ts";
import { argumentsGrammar, nameGrammar, parseArguments, TEXT_GRAMMAR, THOUGHT_GRAMMAR } from "./grammar.ts";
import type { Ask, Job } from "./job.ts";
import type { Replay } from "./model-view.ts";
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
import { rulesFor } from "./rules.ts";
import type { Situation } from "./situation.ts";
import { resolve, widen, withPathsCompleted } from "./whole-job.ts";

const LONGEST_NAME_TOKENS = 64;
// Left to itself, a small model starts over from the request, and passes over the result.
const AFTER_RESULT = " The result shows";
const NOT_DONE = "Nothing has been changed. I must say so, and why.";
const LONGEST_THOUGHT_TOKENS = 100;
// In the main tools these lie in the workspace, and a small model would start them with /path/to.
const PATHS = ["path", "from", "to", "folder", "to_folder"];

const WHOLE_CHARACTERS = /^(?:[^"\\]|\\[^u]|\\ud[89ab]..\\u....|\\u(?!d[89ab])....)*/i;

/** Has the model go on from `begun`, its own words so far, after a dialogue. */
export type Write = (
  dialogue: Dialogue,
  begun: string,
  limits: object,
  onPiece?: (piece: CompletionEvent) => void,
) => ReturnType<Client["complete"]>;

export interface StepContext {
  situation: Situation;
  /** Known only for a request that names a folder. */
  job?: Job;
  write: Write;
  ask: Ask;
}

export type GeneratedStep = Pick<ModelReply, "calls"> & { isCut: boolean; replay?: Replay };

/**
 * One reply, written in parts so that each is held to a grammar: a thought, the name of a tool that may be called, and
 * arguments that fit its schema, or else the answer.
 */
export async function takeStep(
  { turns, tools }: ModelRequest,
  { situation, job, write, ask }: StepContext,
  onDelta: (delta: ModelDelta) => void,
): Promise<GeneratedStep> {
  const rules = rulesFor(situation, job);
  const dialogue = dialogueOf(turns, tools);
  const tell = (...lines: string[]): number => dialogue.push([dialogue.pop(), ...lines].filter(Boolean).join("\n"));
  const called = new Set(turns.flatMap((turn) => (turn.role === "user" ? [] : turn.calls.map(({ name }) => name))));
  let thought = "";
  const opening = ({ name }: OfferedTool): string => `${thought}${BEFORE_NAME}${name}${BEFORE_ARGUMENTS}`;
  const show = (text = ""): void => onDelta({ type: "text", text });

  let isRevised = false;
  const showThought = ({ content: text = "" }: CompletionEvent): void => onDelta({ type: "reasoning", text });

  async function think(lead: string): Promise<void> {
    const limits = { grammar: THOUGHT_GRAMMAR, n_predict: LONGEST_THOUGHT_TOKENS };
    isRevised = thought !== "";
    showThought({ content: lead });
    thought = thinking(lead + (await write(dialogue, BEFORE_THOUGHT + lead, limits, showThought)).content);
  }

  function revise(text: string): void {
    isRevised = true;
    thought = thinking(text);
  }

  async function answer(onText: (text: string) => void): Promise<GeneratedStep> {
    let held = "";
    const unquote = ({ content = "" }: CompletionEvent): void => {
      held += content;
      const whole = WHOLE_CHARACTERS.exec(held)?.[0] ?? "";
      held = held.slice(whole.length);
      onText(JSON.parse(`"${whole}"`));
    };
    const { stop_type } = await write(dialogue, `${opening(ANSWER)} {"answer": "`, { grammar: TEXT_GRAMMAR }, unquote);
    return { calls: [], isCut: stop_type === "limit" };
  }

  /** An answer whose figure the model has made up is dropped, and a tool works the figure out. */
  async function checkedAnswer(): Promise<GeneratedStep> {
    let text = "";
    const step = await answer((piece) => {
      text += piece;
    });
    const counting = rules.toolsForFigures?.(text) ?? [];
    if (counting.length === 0) {
      show(text);
      return step;
    }
    revise("I must not work figures out myself. A tool does that.");
    return carryOut(await choose(tools.filter(({ name }) => counting.includes(name))), false);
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

  async function carryOut(tool: OfferedTool, mayLookElsewhere: boolean): Promise<GeneratedStep> {
    if (tool === ANSWER) return answer(show);
    const { content, stop_type } = await fillIn(tool);
    if (stop_type === "limit") return { calls: [{ name: tool.name, arguments: content }], isCut: true };
    const written = withPathsCompleted({ name: tool.name, input: parseArguments(content) }, situation);
    const { name, input } = widen(written, job, situation) ?? written;
    if (!input) return carryOut(situation.offered(name) ?? ANSWER, false);
    const reviewed = rules.review({ name, input });
    const call =
      "name" in reviewed && !reviewed.replay ? await resolve(reviewed, job, situation, ask, written) : reviewed;
    if ("name" in call) {
      return { calls: [{ name: call.name, arguments: JSON.stringify(call.input) }], replay: call.replay, isCut: false };
    }
    // A model that repeats itself has nothing more to do. Pressed for any call, it makes a harmful one, so it may only look.
    const looks =
      mayLookElsewhere && !call.refusal
        ? tools.filter((other) => other !== tool && !other.changes && !other.spare)
        : [];
    if (looks.length > 0) return carryOut(await choose(looks), false);
    tell(call.refusal);
    revise(rules.isUndone ? NOT_DONE : "I can do no more, so I say what was done.");
    return carryOut(ANSWER, false);
  }

  if (tools.length === 0) {
    const { stop_type } = await write(dialogue, "", {}, ({ content }) => show(content));
    return { calls: [], isCut: stop_type === "limit" };
  }
  tell(...rules.facts);
  await think(turns.at(-1)?.role === "assistant" ? AFTER_RESULT : "");
  let tool = await choose(rules.mustCall ? tools : [...tools, ANSWER]);
  if (tool === ANSWER && rules.doubt) {
    tell(rules.doubt);
    await think("");
    tool = await choose([...tools, ANSWER]);
  }
  if (tool === ANSWER && rules.isUndone) revise(NOT_DONE);
  const step = await (tool === ANSWER && rules.toolsForFigures
    ? checkedAnswer()
    : carryOut(tool, rules.mustCall || rules.doubt !== undefined));
  return isRevised ? { ...step, replay: { thought: thought.slice(BEFORE_THOUGHT.length), ...step.replay } } : step;
}
