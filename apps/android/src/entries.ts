// Stored messages, cut down to what the page shows.
import { stripVTControlCharacters } from "node:util";
import { clip, escapeLine } from "@lyra/platform";
import type { History, Message, Notice, Usage } from "@lyra/runtime";
import { commandOutput, isNote, isPlainRead, targetOf } from "@lyra/runtime/internal";
import {
  type Media,
  type Text,
  type ToolResult,
  told,
  type WebSource,
  type Words,
  withNextStep,
} from "@lyra/tool-schemas";
import { outline, plainLogin } from "./outline.ts";

const PAGE = 100;
const CONTEXT = 20;
const LONGEST_OUTPUT = 40_000;

export interface CallEntry {
  id: string;
  tool: string;
  target: string;
  /** The target is a command. */
  isCommand?: boolean;
  /** A script's, if the call gave it. */
  code?: string;
  sources?: WebSource[];
  /** What `ask_user` asked. */
  question?: string;
}

export interface ResultEntry
  extends Pick<ToolResult, "ok" | "error" | "error_code" | "file_changes" | "media" | "summary"> {
  role: "tool";
  id: string;
  warning?: Text;
  /** The error, for the page to translate. */
  words?: Words;
  exitCode?: number;
  /** It only looked. */
  isRead?: boolean;
  /** It started a job, which says nothing yet of how that ends. */
  background?: boolean;
  /** What the person said to `ask_user`. */
  answer?: string;
  /** What a script printed and returned. */
  returned?: string;
  output: string;
  /** How many characters of the output were left out. */
  cut: number;
}

export type Entry = { position: number } & (
  | { role: "user"; text: string; files: string[]; media?: Media[] }
  | {
      role: "assistant";
      text: string;
      reasoning?: string;
      calls: CallEntry[];
      usage?: Usage;
      direct?: true;
      notices?: Notice[];
    }
  | { role: "summary"; text: string }
  | ResultEntry
);

/** What a call's arguments say that it is aimed at. */
export function aimOf(args: unknown): Pick<CallEntry, "target" | "isCommand"> {
  const { command, command_lines: lines, account_id: account } = Object(args);
  const target = plainLogin(targetOf(args));
  if (!command && !lines) return { target };
  return { target: account ? `${escapeLine(String(account))}: ${target}` : target, isCommand: true };
}

function returnedBy(content: ToolResult["content"]): string {
  const { output = "", value, note } = Object(content);
  const parts = [output.trimEnd(), value == null ? "" : outline(value), note];
  return clip(parts.filter(Boolean).join("\n"), LONGEST_OUTPUT);
}

function resultEntry(id: string, result: ToolResult): ResultEntry {
  const { ok, tool, error, error_code, error_detail, summary, media, content } = result;
  const warning = result.warning_words ?? result.warning;
  const file_changes = result.file_changes.filter(({ to }) => !to);
  const command = commandOutput(content);
  const printed = command && stripVTControlCharacters([command.stdout, command.stderr].filter(Boolean).join("\n"));
  const output = printed ?? outline(content);
  const { message, words } = told(withNextStep(error_detail ?? { problem: error }));
  const { job_id, pid, status, answer } = Object(content);
  return {
    ...{ role: "tool", id, ok, error_code, file_changes, media, warning, summary },
    isRead: isPlainRead(result),
    error: message,
    words,
    ...(job_id && pid && !status && { background: true }),
    ...(tool === "ask_user" && typeof answer === "string" && { answer }),
    ...(tool === "run_script" && ok && { returned: returnedBy(content) }),
    exitCode: typeof command?.exit_code === "number" ? command.exit_code : undefined,
    output: clip(output, LONGEST_OUTPUT),
    cut: Math.max(output.length - LONGEST_OUTPUT, 0),
  };
}

function entry(position: number, message: Message): Entry {
  if (message.role === "tool") return { position, ...resultEntry(message.id, message.result) };
  const { role, content: text } = message;
  if (role === "summary") return { position, role, text };
  if (role === "user") {
    const files = (message.attachments ?? []).map(({ name }) => name).filter((name) => !isNote(name));
    return { position, role, text, files, media: message.media };
  }
  const calls = (message.calls ?? []).map(({ id, tool, arguments: args }): CallEntry => {
    const { sources, question, code } = Object(args);
    return {
      id,
      tool,
      ...aimOf(args),
      ...(tool === "run_script" && typeof code === "string" && { code }),
      ...(tool === "mark_web_sources" && Array.isArray(sources) && { sources }),
      ...(tool === "ask_user" && typeof question === "string" && { question }),
    };
  });
  return {
    position,
    role,
    text,
    reasoning: message.reasoning,
    calls,
    usage: message.usage,
    direct: message.direct,
    notices: message.notices,
  };
}

/** The entries from position `from` up to `before`. */
export function entriesBetween(history: History, conversation: string, from: number, before: number): Entry[] {
  return history.messages(conversation, { last: before - from, before }).map((row) => entry(row.position, row.message));
}

/** A page of entries below `before`, reaching back to `from`, and to the reply that made its first results. */
export function entriesBefore(history: History, conversation: string, before: number, from = before): Entry[] {
  const page = entriesBetween(history, conversation, Math.min(from - CONTEXT, before - PAGE), before);
  while (page[0]?.role === "tool" && page[0].position > 0) {
    page.unshift(...entriesBetween(history, conversation, page[0].position - 1, page[0].position));
  }
  return page;
}
