import { createHash } from "node:crypto";
import { clip, isObject, messageOf } from "@lyra/platform";
import {
  type CallPlace,
  hint,
  LyraError,
  type Plan,
  riskAtMost,
  say,
  spell,
  type Text,
  type Tool,
  type ToolResult,
  told,
} from "@lyra/tool-schemas";
import type { AuditEntry, Decision } from "./audit-entry.ts";
import type { AuditQueue } from "./audit-queue.ts";
import { hideArguments, type Mask, mapStrings } from "./masking.ts";

const LONGEST_VALUE = 4096;
const LONGEST_ARGUMENTS = 16_384;
const MOST_EFFECTS = 100;

/** What is known of one call so far. The gate fills it in as the call passes each step. */
export interface CallRecord extends CallPlace {
  name: string;
  args: unknown;
  parent?: string;
  by?: AuditEntry["by"];
  origin?: Pick<AuditEntry, "source" | "client">;
  mask: Mask;
  tool?: Tool;
  plan?: Omit<Plan, "run">;
  decision?: Decision;
  /** Its intent is in the log. */
  started?: boolean;
}

function shorten(text: string, length = LONGEST_VALUE): string {
  if (text.length <= length) return text;
  return `${clip(text, length)} [${text.length} characters, SHA-256 ${createHash("sha256").update(text).digest("hex")}]`;
}

/** The plan's summary, masked, and as words where they spell just that. */
export function summaryOf({ plan, mask }: CallRecord): Text | undefined {
  if (typeof plan?.summary !== "string") return undefined;
  const english = shorten(mask(plan.summary));
  const words = mask(plan.words?.summary);
  return words && spell(words) === english ? words : english;
}

function entry(record: CallRecord, phase: AuditEntry["phase"], decision: Decision): AuditEntry {
  const { id, name, conversation, by, plan, mask } = record;
  const summary = summaryOf(record);
  const common = {
    phase,
    call: id,
    ...(record.parent && { parent: record.parent }),
    tool: clip(mask(name), 200),
    decision,
    conversation,
    by,
    ...record.origin,
    risk: plan?.risk,
    summary: summary && spell(summary),
  };
  if (record.started) return common;
  // Masking comes before cutting, since half a secret would no longer be recognised.
  const args = mapStrings(mask(hideArguments(record.args, record.tool?.secretArguments)), shorten);
  const json = JSON.stringify(args) ?? "";
  return {
    ...common,
    ...(typeof summary === "object" && { words: summary }),
    arguments: json.length > LONGEST_ARGUMENTS ? shorten(json, LONGEST_ARGUMENTS) : args,
    effects: plan && mapStrings(mask(plan.effects.slice(0, MOST_EFFECTS)), shorten),
  };
}

/**
 * Whether a script only reads or drafts files with this call, so that one queued row will do. Nothing comes of it but
 * through a later call or the script's own end, and their rows are written at once, after the queue.
 */
function staysInScript({ parent, plan, decision }: CallRecord): boolean {
  if (!parent || !plan || decision === "approved" || !riskAtMost(plan.risk, "sensitive")) return false;
  // A tool written in JavaScript may give a safe plan none.
  const { effects = [] } = plan;
  // A read of private data that names no file is of something else, such as a mailbox.
  if (effects.length === 0) return !plan.readsPrivate;
  return effects.every(({ action, resource }) => action === "read" && resource.startsWith("/"));
}

/** Throws if a change cannot be logged. Reading goes on, so that a full disk can still be looked into. */
export function recordIntent(audit: AuditQueue | undefined, record: CallRecord, decision: Decision): void {
  if (staysInScript(record)) return;
  try {
    audit?.append(entry(record, "intent", decision));
    record.started = true;
  } catch (cause) {
    if (record.plan?.risk === "safe" || record.plan?.risk === "sensitive") return;
    // The database's own errors name their next step.
    const problem =
      cause instanceof LyraError
        ? say`Nothing was changed: the audit log could not be written. ${cause.message}`
        : say`Nothing was changed: the audit log could not be written (${messageOf(cause)}). Free some space.`;
    throw new LyraError("failed", problem, {
      cause,
      next: { topic: "run-doctor" },
    });
  }
}

export function withWarning(result: ToolResult, warning: Text | undefined, { conversation }: CallRecord): ToolResult {
  if (!warning) return result;
  const { warning_words: _earlier, ...rest } = result;
  const { message, words } = told(warning);
  return { ...rest, warning: message, ...(conversation && words && { warning_words: words }) };
}

/** Gives a warning if a call that needed a yes, or read private data, has run with no trace in the log. */
export function recordOutcome(audit: AuditQueue | undefined, record: CallRecord, result: ToolResult): Text | undefined {
  const { ok, error_code, error_detail, content, file_changes } = result;
  // The log is read by the person, so it leaves out what a model was told to do.
  const error = spell(error_detail?.problem ?? result.error);
  const refusal = (["rejected", "blocked", "disabled", "cancelled"] as const).find((code) => code === error_code);
  const exitCode = isObject(content) ? content.exit_code : undefined;
  try {
    const write = staysInScript(record) ? audit?.enqueue : audit?.append;
    write?.({
      ...entry(record, "outcome", record.decision ?? refusal ?? "invalid"),
      ok,
      error_code,
      error: error ? shorten(error) : undefined,
      exit_code: typeof exitCode === "number" ? exitCode : undefined,
      files: file_changes.length ? file_changes.map(({ diff: _, ...file }) => file) : undefined,
    });
  } catch (cause) {
    // What happened has happened, and the caller must hear of it. If it was started, the log shows an intent alone.
    const { started, decision, plan } = record;
    const isPrivate = plan?.risk === "sensitive" || (plan?.risk === "safe" && plan.readsPrivate);
    if (!started && decision && isPrivate)
      return say`This read is not in the audit log, which could not be written (${messageOf(cause)}).${hint("run-doctor")}`;
  }
  return undefined;
}
