import type { Usage } from "@lyra/agent-core";
import type { Core } from "../../kernel/core.ts";
import { openModels } from "../../kernel/models/models.ts";
import { today } from "./record.ts";

export interface UsageQuery {
  /** `day` by default. */
  by?: "day" | "model" | "conversation";
  /** Counts only so many days, today included. */
  days?: number;
}

/** `input` includes `cached`, which was read from the provider's cache. */
export interface UsageSum extends Usage {
  replies: number;
  /** What the replies whose price is known cost when they were made. */
  dollars?: number;
  /** The replies that `dollars` leaves out. */
  unpriced: number;
}

export interface UsageReport {
  /** Days and conversations newest first, and models by their tokens. */
  rows: (UsageSum & {
    /** A local day as `2026-03-08`, a model's id (empty if it is not known) or a conversation's. */
    key: string;
    /** Of a conversation that has not been deleted. */
    title?: string;
  })[];
  total: UsageSum;
}

type Row = Required<UsageSum> & Record<"conversation" | "day" | "model" | "host", string> & { title: string | null };

/** Gives the rows of earlier releases, which stored no price, today's list price for good. */
export function priceEarlierRows(core: Core): void {
  const database = core.database();
  const models = openModels(core);
  for (const { model, host } of database.all<Row>("SELECT DISTINCT model, host FROM usage WHERE unpriced IS NULL")) {
    const address = models.list().find(({ baseUrl }) => URL.parse(baseUrl)?.host === host)?.baseUrl;
    const prices = host ? models.describe(model, address ?? `https://${host}`).prices : undefined;
    database.run(
      `UPDATE usage SET dollars = ((input - cached) * ? + cached * ? + output * ?) / 1e6, unpriced = replies * ?
       WHERE unpriced IS NULL AND model = ? AND host = ?`,
      ...[prices?.input ?? 0, prices?.cached ?? 0, prices?.output ?? 0, prices ? 0 : 1, model, host],
    );
  }
}

export function usageReport(core: Core, { by = "day", days }: UsageQuery = {}): UsageReport {
  priceEarlierRows(core);
  const sql = `SELECT usage.*, title FROM usage LEFT JOIN conversations ON id = conversation
    WHERE ?1 IS NULL OR day > date(?2, ?1) ORDER BY day DESC, usage.rowid DESC`;
  const stored = core.database().all<Row>(sql, days === undefined ? null : `-${days} days`, today());

  function sum(rows: Row[]): UsageSum {
    const add = (value: (row: Row) => number): number => rows.reduce((total, row) => total + value(row), 0);
    return {
      replies: add(({ replies }) => replies),
      input: add(({ input }) => input),
      cached: add(({ cached }) => cached),
      output: add(({ output }) => output),
      dollars: rows.some(({ replies, unpriced }) => replies > unpriced) ? add(({ dollars }) => dollars) : undefined,
      unpriced: add(({ unpriced }) => unpriced),
    };
  }

  const rows = Array.from(
    Map.groupBy(stored, (row) => row[by]),
    ([key, group]) => ({
      key,
      ...(by === "conversation" && { title: group[0]?.title ?? undefined }),
      ...sum(group),
    }),
  );
  if (by === "model") rows.sort((a, b) => b.input + b.output - a.input - a.output);
  return { rows, total: sum(stored) };
}
