import { escapeLine } from "@lyra/platform";
import type { AuditCall } from "@lyra/runtime";
import * as z from "zod";
import { aimOf, type CallEntry } from "../entries.ts";
import { outline } from "../outline.ts";
import { type UndoState, undoStates } from "../reversible.ts";
import { type AppHost, procedure } from "./procedure.ts";

/** A call, with how its changes stand now. */
export type CallRow = Omit<AuditCall, "arguments" | "effects" | "hash"> &
  Pick<CallEntry, "target" | "isCommand"> & { undo?: UndoState; moreFiles: number; asked: string };

const MOST_FILES = 50;
const optional = z.string().optional();
const filter = {
  words: optional,
  file: optional,
  conversation: optional,
  from: optional,
  only: z.enum(["changes", "refused", "failed"]).optional(),
  since: optional,
  until: optional,
  limit: z.int().min(1).optional(),
};

export function auditApi({ lyra }: AppHost) {
  return {
    "audit/search": procedure(filter, async (filter): Promise<CallRow[]> => {
      const calls = await lyra.audit.search(filter);
      const states = undoStates(lyra);
      const summaries = new Map(calls.map(({ call, summary }) => [call, summary]));
      return calls.map(({ effects: _, hash: __, arguments: args, files: ends = [], ...call }) => {
        const files = ends.filter(({ to }) => !to);
        // An undo that was refused has only the call that it was to take back.
        const { target, isCommand } = aimOf(args);
        return {
          ...call,
          target: target || escapeLine(summaries.get(Object(args).call) ?? ""),
          isCommand,
          asked: outline(args ?? ""),
          files: files.slice(0, MOST_FILES),
          moreFiles: Math.max(files.length - MOST_FILES, 0),
          undo: states.get(call.call),
        };
      });
    }),
    "audit/verify": procedure({}, () => lyra.audit.verify()),
  };
}
