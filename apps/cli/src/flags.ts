import { approvalFlags, workspaceFlag } from "@lyra/runtime/internal/flags";
import { type Flags, UsageError } from "./command.ts";

export const jsonFlag = { json: { about: "Print one JSON object a line" } } as const satisfies Flags;

export { approvalFlags, workspaceFlag };

export const limitFlag = { limit: { value: "N", about: "Show at most this many" } } as const satisfies Flags;

/** For the commands that talk to a model. */
export const conversationFlags = {
  continue: { short: "c", about: "Go on with the newest conversation" },
  resume: { value: "ID", about: "Go on with this conversation" },
  model: { value: "NAME", about: "Use this model" },
  ...approvalFlags,
  ...workspaceFlag,
} as const satisfies Flags;

/** The value of a flag that must be a whole number above zero. */
export function countOf(flag: string, value: string | undefined): number | undefined {
  if (value === undefined) return undefined;
  if (/^[1-9]\d{0,14}$/.test(value)) return Number(value);
  throw new UsageError(`--${flag} takes a whole number above zero, not "${value}".`);
}
