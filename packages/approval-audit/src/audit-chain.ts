import { hash, randomUUID } from "node:crypto";
import type { AuditEntry } from "./audit-entry.ts";

export interface Link {
  seq: number;
  hash: string;
}

/**
 * The chain covers `entry`, which holds the SHA-256 of `text`, so the text can go while every hash stays. A row from
 * before version 3 has its text inside its entry.
 */
export type StoredRow = Link & { entry: string; text?: string | null };

export interface AuditRow extends AuditEntry {
  seq: number;
  time: string;
  hash: string;
  /** Its summary, arguments and error were erased, and so were its effects on anything but files. */
  erased?: true;
}

/** What a stored entry holds beside the call's own fields. */
export interface StoredEntry extends Omit<AuditRow, keyof Link> {
  text_hash?: string;
  /** In the row that records an erasure: the `digestOf` each row as it was left, by `seq`. */
  erases?: Record<string, string>;
}

export const START: Link = { seq: 0, hash: "" };

export const sha256 = (text: string): string => hash("sha256", text);

export function nextLink(previous: Link, entry: string): Link {
  return { seq: previous.seq + 1, hash: sha256(`${previous.hash}\n${previous.seq + 1}\n${entry}`) };
}

export const digestOf = (previous: Link, row: StoredRow): string =>
  sha256(`${previous.hash}\n${row.hash}\n${row.entry}`);

/** Parts what stays for good (when, which tool, which files, who approved) from the text that may be erased. */
export function splitText(entry: StoredEntry): { kept: StoredEntry; text?: Partial<AuditEntry> } {
  const { summary, words, arguments: args, error, effects, ...rest } = entry;
  const onFiles = effects?.filter(({ action }) => action === "read" || action === "write");
  const others = onFiles?.length === effects?.length ? undefined : effects;
  const text = { summary, words, arguments: args, error, effects: others };
  const hasText = Object.values(text).some((value) => value !== undefined);
  return { kept: { ...rest, effects: onFiles }, text: hasText ? text : undefined };
}

export function encodeRow(previous: Link, entry: StoredEntry): StoredRow {
  const parts = splitText(entry);
  // The salt goes with the text. Without it, the hash that stays would confirm a guess at what was erased.
  const text = parts.text && JSON.stringify({ ...parts.text, salt: randomUUID() });
  const stored = JSON.stringify({ ...parts.kept, text_hash: text && sha256(text) });
  return { ...nextLink(previous, stored), entry: stored, text };
}

export function decodeRow({ seq, entry, text, hash }: StoredRow): AuditRow {
  const { text_hash, erases: _, ...kept }: StoredEntry = JSON.parse(entry);
  if (!text) return { seq, ...kept, ...(text_hash && { erased: true }), hash };
  const { salt: __, ...rest } = JSON.parse(text);
  return { seq, ...kept, ...rest, hash };
}

/** Whether a row is just as it was written. */
export function isIntact(previous: Link, row: StoredRow): boolean {
  if (nextLink(previous, row.entry).hash !== row.hash) return false;
  const { text_hash }: StoredEntry = JSON.parse(row.entry);
  return text_hash === (row.text ? sha256(row.text) : undefined);
}
