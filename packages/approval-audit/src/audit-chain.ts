import { hash } from "node:crypto";

export interface Link {
  seq: number;
  hash: string;
}

export type StoredRow = Link & { entry: string };

export const START: Link = { seq: 0, hash: "" };

export function nextLink(previous: Link, entry: string): Link {
  return { seq: previous.seq + 1, hash: hash("sha256", `${previous.hash}\n${previous.seq + 1}\n${entry}`) };
}
