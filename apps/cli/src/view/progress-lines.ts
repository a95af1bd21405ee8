import type { Progress } from "@lyra/tool-schemas";
import { note } from "../output.ts";

/** Where no bar can be drawn: a line for each step, and for each fifth of it. */
export function reportInLines(): (progress: Progress) => void {
  let last = "";
  return ({ message, done = 0, total }) => {
    const line = total ? `${message}: ${Math.floor((done / total) * 5) * 20}%` : `${message}…`;
    if (line !== last) note(line);
    last = line;
  };
}
