import { setImmediate as yieldToOthers } from "node:timers/promises";
import type { AuditRow } from "@lyra/approval-audit";
import { parseLocalTime } from "@lyra/platform";
import type { Kernel } from "../../kernel/kernel.ts";
import { titlesOf } from "../../kernel/store/titles.ts";
import { fileHistory } from "./file-history.ts";

const ROWS_AT_ONCE = 1000;
const RAN = ["safe", "approved", "approved_ahead", "rule", "session"];

/** One call, its two rows joined. Its `phase` is `intent` if it has no outcome yet. */
export interface AuditCall extends AuditRow {
  /** Its conversation's, while that is kept. */
  title?: string;
  /** Who made it: `owner`, `chat`, `schedule`, `mcp`, or `tool` for a lone call. */
  from: string;
}

/** Every field that is given must hold. */
export interface AuditFilter {
  /** Words, in any letter case, of its summary, tool, arguments, files, error, conversation or client. */
  words?: string;
  /** It changed this path, something under it, or a file of this name, also under an earlier name. */
  file?: string;
  tool?: string;
  /** An id, or its start. */
  conversation?: string;
  from?: string;
  only?: "changes" | "refused" | "failed";
  /** Local dates or times. A bare date is its whole day. */
  since?: string;
  until?: string;
  /** 50 by default. */
  limit?: number;
}

const fold = (text: string): string => text.normalize("NFKC").toLowerCase();

const KINDS: Record<NonNullable<AuditFilter["only"]>, (call: AuditRow) => boolean> = {
  changes: ({ decision, risk }) => RAN.includes(decision) && (risk === "changes" || risk === "destructive"),
  refused: ({ decision }) => !RAN.includes(decision),
  failed: ({ decision, ok, exit_code }) => RAN.includes(decision) && (ok === false || !!exit_code),
};

function textOf({ summary, tool, arguments: args, files = [], error, title, client }: AuditCall): string {
  return fold([summary, tool, JSON.stringify(args), error, title, client, ...files.map(({ path }) => path)].join("\n"));
}

/** Newest first, by when each began. The log is read backwards in parts, and only as far as it takes. */
async function* newestCalls({ audit }: Pick<Kernel, "audit">): AsyncGenerator<AuditRow[]> {
  const outcomes = new Map<string, AuditRow>();
  for (let before: number | undefined; before === undefined || before > 1; await yieldToOthers()) {
    const rows: AuditRow[] = [...audit.rows({ last: ROWS_AT_ONCE, before })];
    before = rows[0]?.seq ?? (before ?? 0) - ROWS_AT_ONCE;
    yield rows.reverse().flatMap((row) => {
      const key = `${row.conversation} ${row.call}`;
      if (row.phase === "outcome" && RAN.includes(row.decision) && !row.effects) {
        outcomes.set(key, row);
        return [];
      }
      const outcome = row.phase === "intent" ? outcomes.get(key) : undefined;
      if (outcome) outcomes.delete(key);
      return { ...row, ...outcome, seq: row.seq, time: row.time };
    });
  }
}

export async function searchAudit(
  kernel: Pick<Kernel, "audit" | "history" | "places">,
  filter: AuditFilter = {},
): Promise<AuditCall[]> {
  const { tool, conversation, from, only, limit = 50 } = filter;
  const words = fold(filter.words ?? "")
    .split(/\s+/)
    .filter(Boolean);
  const changes = filter.file?.trim() ? fileHistory(filter.file.trim(), kernel.places()) : undefined;
  const since = filter.since && parseLocalTime(filter.since, "since", "start").toISOString();
  const until = filter.until && parseLocalTime(filter.until, "until", "end").toISOString();
  const conversations = titlesOf(kernel.history);
  const found: AuditCall[] = [];
  for await (const rows of newestCalls(kernel)) {
    for (const row of rows) {
      // First, since it follows moves through the rows that the other filters leave out.
      if (changes && !changes(row)) continue;
      if ((since && row.time < since) || (until && row.time > until) || (only && !KINDS[only](row))) continue;
      if (tool && fold(row.tool) !== fold(tool.trim())) continue;
      if (conversation && !row.conversation?.startsWith(fold(conversation.trim()))) continue;
      const { title, source } = conversations(row.conversation) ?? {};
      const usual = source === "schedule" ? source : row.conversation ? "chat" : (row.source ?? "tool");
      const call = { ...row, title, from: row.by ?? usual };
      const text = words.length > 0 ? textOf(call) : "";
      if ((from && call.from !== from) || !words.every((word) => text.includes(word))) continue;
      if (found.push(call) >= limit) return found;
    }
  }
  return found;
}
