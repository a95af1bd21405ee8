// Whether a run that came to its end did its work, and what it has to say. Judged from what is stored, so a kill
// in between changes nothing.
import type { Message } from "@lyra/agent-core";
import type { Schedule, ScheduledRun } from "@lyra/local-services";
import { clip, isObject } from "@lyra/platform";
import { riskAtMost, say, type Text, type ToolResult, told, withNextStep } from "@lyra/tool-schemas";
import type { Kernel } from "../../kernel/kernel.ts";
import { GAVE_UP, NO_NEWS } from "./briefing.ts";

export interface Outcome extends Pick<ScheduledRun, "status" | "error" | "words"> {
  /** What a finished run has to say, as Markdown. */
  news?: string;
}

/** No other way of asking gets round these. */
const REFUSALS = ["rejected", "disabled"];
/** The tool that each grant is chiefly for. */
const GRANTED_TOOLS = { write: "write_file", email_to: "send_email", mail: "move_emails" };

export function endedBy(status: Outcome["status"], why: Text): Outcome {
  const { message, words } = told(why);
  return { status, error: message, words };
}

const causeOf = ({ error, error_detail }: ToolResult): Text =>
  error_detail ? withNextStep(error_detail) : clip(error, 500);

const resultsOf = (messages: Message[]): ToolResult[] =>
  messages.flatMap((message) => (message.role === "tool" ? message.result : []));

function isEmpty(value: unknown): boolean {
  if (value === null || value === undefined) return true;
  return typeof value === "object" ? Object.keys(value).length === 0 : String(value).trim() === "";
}

export function scriptOutcome(messages: Message[]): Outcome {
  const result = resultsOf(messages).at(-1);
  if (!result?.ok) {
    if (result && result.error_code !== "outcome_unknown")
      return endedBy(REFUSALS.includes(result.error_code ?? "") ? "incomplete" : "failed", causeOf(result));
    return endedBy(
      "failed",
      say`It was cut short while it made its changes, and was not run again. See what was done in the audit log, and undo it if need be.`,
    );
  }
  const { value, output } = isObject(result.content) ? result.content : { value: undefined, output: "" };
  const said = isEmpty(value) ? output : value;
  return { status: "finished", news: isEmpty(said) ? undefined : isText(said) ? said : JSON.stringify(said) };
}

const isText = (value: unknown): value is string => typeof value === "string";

/** The first call that left work undone: a refusal, or a change that failed with none made after it. */
async function unmended({ gate }: Kernel, results: ToolResult[]): Promise<ToolResult | undefined> {
  const refused = results.find(({ error_code = "" }) => REFUSALS.includes(error_code));
  if (refused) return refused;
  // After a kill the model is told to check such a call, and to repeat it if need be.
  const known = results.filter(({ error_code }) => error_code !== "outcome_unknown");
  // That nothing is there can be an answer.
  if (known.every(({ ok, error_code }) => !ok && error_code !== "not_found")) return known.at(-1);
  for (const result of known.toReversed()) {
    const found = await gate()
      .find(result.tool)
      .catch(() => undefined);
    if (found && !riskAtMost(found.tool.maxRisk ?? "destructive", "sensitive")) return result.ok ? undefined : result;
  }
  return undefined;
}

/** A tool that is off is never offered, so a run may end without having tried it. */
async function switchedOff({ gate }: Kernel, { allow = {} }: Schedule): Promise<string | undefined> {
  const names = Object.entries(GRANTED_TOOLS).flatMap(([kind, tool]) => (kind in allow ? tool : []));
  for (const name of [...names, ...(allow.tools ?? [])]) if ((await gate().find(name))?.enabled === false) return name;
  return undefined;
}

export async function modelOutcome(kernel: Kernel, schedule: Schedule, messages: Message[]): Promise<Outcome> {
  const last = messages.at(-1);
  const answer = last?.role === "assistant" ? last.content.trim() : "";
  const undone = await unmended(kernel, resultsOf(messages));
  if (undone) return endedBy("incomplete", say`${undone.tool} did not work: ${causeOf(undone)}`);
  const off = !schedule.lastRun?.acted && (await switchedOff(kernel, schedule));
  if (off) return endedBy("incomplete", say`It changed nothing, and ${off} is switched off.`);
  // Models like to put emphasis around such words.
  const plain = answer.replace(/^[\s*_`#>]+/, "");
  if (plain.startsWith(GAVE_UP))
    return endedBy("incomplete", clip(plain.slice(GAVE_UP.length).replace(/^[\s*_`]+/, ""), 500) || answer);
  return { status: "finished", news: new RegExp(`^${NO_NEWS}[\\s*_\`.]*$`).test(plain) ? undefined : answer };
}
