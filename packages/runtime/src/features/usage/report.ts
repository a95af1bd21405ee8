import type { Usage } from "@lyra/agent-core";
import type { Core } from "../../kernel/core.ts";
import { openModels } from "../../kernel/models/models.ts";

export interface UsageQuery {
  /** `day` by default. */
  by?: "day" | "model" | "conversation";
  /** Counts only so many days, today included. */
  days?: number;
}

/** `input` includes `cached`, which was read from the provider's cache. */
export interface UsageSum extends Usage {
  replies: number;
  /** An estimate at today's list prices, for the replies whose price is known. */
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

type Row = Usage &
  Record<"conversation" | "day" | "model" | "host", string> & { title: string | null; replies: number };

export function usageReport(core: Core, { by = "day", days }: UsageQuery = {}): UsageReport {
  const models = openModels(core);
  const addresses = models.list().map(({ baseUrl }) => baseUrl);
  const sql = `SELECT usage.*, title FROM usage LEFT JOIN conversations ON id = conversation
    WHERE ?1 IS NULL OR day > date('now', 'localtime', ?1) ORDER BY day DESC, usage.rowid DESC`;
  const stored = core.database().all<Row>(sql, days === undefined ? null : `-${days} days`);

  const priced = [...Map.groupBy(stored, ({ model, host }) => `${model} ${host}`).values()].flatMap((rows) => {
    const { model, host } = rows[0] as Row;
    const address = addresses.find((url) => URL.parse(url)?.host === host) ?? `https://${host}`;
    const prices = host ? models.describe(model, address).prices : undefined;
    if (!prices) return [];
    const cost = ({ input, output, cached }: Row): number =>
      ((input - cached) * prices.input + cached * prices.cached + output * prices.output) / 1e6;
    return rows.map((row) => [row, cost(row)] as const);
  });
  const dollars = new Map(priced);

  function sum(rows: Row[]): UsageSum {
    const add = (value: (row: Row) => number): number => rows.reduce((total, row) => total + value(row), 0);
    return {
      replies: add(({ replies }) => replies),
      input: add(({ input }) => input),
      cached: add(({ cached }) => cached),
      output: add(({ output }) => output),
      dollars: rows.some((row) => dollars.has(row)) ? add((row) => dollars.get(row) ?? 0) : undefined,
      unpriced: add((row) => (dollars.has(row) ? 0 : row.replies)),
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
