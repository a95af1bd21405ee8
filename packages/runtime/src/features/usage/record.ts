import { formatLocalTime } from "@lyra/platform";
import type { Core } from "../../kernel/core.ts";
import type { CountedReply } from "../../kernel/kernel.ts";

/** Not SQLite's own local date, whose time zone need not be Node's. */
export const today = (): string => formatLocalTime(new Date()).slice(0, 10);

/** An address can hold a key, and only its host decides a price. */
export const hostOf = (baseUrl: string): string => URL.parse(baseUrl)?.host ?? "";

/** Adds a reply to its conversation's row for the day. */
export function record({ database }: Core, { run, model, baseUrl, dollars, usage }: CountedReply): void {
  if (!usage) return;
  database().run(
    `INSERT INTO usage VALUES (?1, ?2, ?3, ?4, 1, ?5, ?6, ?7, ?8, ?9) ON CONFLICT DO UPDATE SET
     replies = replies + 1, input = input + ?5, output = output + ?6, cached = cached + ?7,
     dollars = dollars + ?8, unpriced = unpriced + ?9`,
    ...[run.conversation, today(), model, hostOf(baseUrl)],
    ...[usage.input, usage.output, usage.cached].map(Math.round),
    ...[dollars ?? 0, dollars === undefined ? 1 : 0],
  );
}
