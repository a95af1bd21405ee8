// Whether a run that came to its end did its work, and what it has to say. Judged from what is stored, so a kill
// in between changes nothing.
import fs from "node:fs";
import path from "node:path";
import type { Message } from "@lyra/agent-core";
import type { Schedule, ScheduledRun } from "@lyra/local-services";
import { clip, isObject } from "@lyra/platform";
import { riskAtMost, say, type Text, type ToolResult, told, toolWords, withNextStep } from "@lyra/tool-schemas";
import type { Kernel } from "../../kernel/kernel.ts";
import { GAVE_UP, NO_NEWS } from "./briefing.ts";

export interface Outcome extends Pick<ScheduledRun, "status" | "error" | "words"> {
  /** What a finished run has to say, as Markdown. */
  news?: string;
}

/** No other way of asking gets round these. */
const REFUSALS = ["rejected", "disabled"];
const UPLOADS = ["file_transfer_upload_from_workspace", "webdav_upload_from_workspace", "copy_folder"];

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

/** What a task's grants and event show it to need, and its run has not done. Any one tool of a list will do. */
function neededTools({ allow = {}, timing, workspace, lastRun }: Schedule): string[][] {
  const { acted, arrived } = lastRun ?? {};
  const when = arrived && timing.schedule_type === "event" ? timing.when : {};
  const isOwn = (folder: string): boolean => `${folder}/`.startsWith(path.join(fs.realpathSync(workspace), "/"));
  const fileTool = (name: string) => (folder: string) => [isOwn(folder) ? name : `global_${name}`];
  const local = [...(allow.write ?? []).map(fileTool("write_file")), ...(allow.read ?? []).map(fileTool("read_file"))];
  const remote = [allow.email_to && ["send_email"], allow.mail && ["move_emails"], allow.upload && UPLOADS];
  return [
    ...("account_id" in when ? [["read_email", "list_emails"]] : []),
    ...(acted === "more" ? [] : remote.filter((names) => !!names)),
    ...(acted ? [] : [...local, ...(allow.tools ?? []).map((name) => [name])]),
    ...(!acted && "folder" in when && !("account_id" in when) ? [fileTool("read_file")(`${when.folder}`)] : []),
  ];
}

/** A tool that is off is never offered, so a run may end without having tried it. */
async function switchedOff({ gate }: Kernel, schedule: Schedule): Promise<string | undefined> {
  for (const names of neededTools(schedule)) {
    const found = await Promise.all(names.map((name) => gate().find(name)));
    const known = found.filter((status) => !!status);
    if (known.length > 0 && known.every(({ enabled }) => !enabled)) return known[0]?.tool.name;
  }
  return undefined;
}

export async function modelOutcome(kernel: Kernel, schedule: Schedule, messages: Message[]): Promise<Outcome> {
  const last = messages.at(-1);
  const answer = last?.role === "assistant" ? last.content.trim() : "";
  const undone = await unmended(kernel, resultsOf(messages));
  if (undone && undone.error_code !== "disabled")
    return endedBy("incomplete", say`${toolWords(undone.tool)} did not work: ${causeOf(undone)}`);
  if (undone) return endedBy("incomplete", causeOf(undone));
  const off = await switchedOff(kernel, schedule);
  if (off) return endedBy("incomplete", say`It needs ${toolWords(off)}, which is switched off.`);
  // Models like to put emphasis around such words.
  const plain = answer.replace(/^[\s*_`#>]+/, "");
  if (plain.startsWith(GAVE_UP))
    return endedBy("incomplete", clip(plain.slice(GAVE_UP.length).replace(/^[\s*_`]+/, ""), 500) || answer);
  return { status: "finished", news: new RegExp(`^${NO_NEWS}[\\s*_\`.]*$`).test(plain) ? undefined : answer };
}
