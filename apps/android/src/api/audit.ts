import type { AuditCall } from "@lyra/runtime";
import { contentOf } from "@lyra/runtime/internal";
import * as z from "zod";
import { outline } from "../outline.ts";
import { reversible } from "../reversible.ts";
import { type AppHost, askInApp, procedure } from "./procedure.ts";

/** A call, with what can be done about its changes now. */
export type CallRow = Omit<AuditCall, "arguments" | "effects" | "hash"> & {
  can?: "undo" | "redo";
  /** It was undone only in part. */
  partly?: boolean;
  moreFiles: number;
  asked: string;
};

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

export function auditApi({ lyra, runs }: AppHost) {
  return {
    "audit/search": procedure(filter, async (filter): Promise<CallRow[]> => {
      const calls = await lyra.audit.search(filter);
      const { ways, stayed } = reversible(lyra);
      return calls.map(({ effects: _, hash: __, arguments: args, files = [], ...call }) => ({
        ...call,
        asked: outline(args ?? ""),
        files: files.slice(0, MOST_FILES),
        moreFiles: Math.max(files.length - MOST_FILES, 0),
        can: ways.get(call.call),
        partly: stayed.has(call.call) || undefined,
      }));
    }),
    "audit/verify": procedure({}, () => lyra.audit.verify()),
    "changes/redo": procedure({ call: z.string().min(1) }, async (choice, signal) => {
      await contentOf(lyra.redo({ ...choice, unchanged: true }, askInApp(runs, signal)));
    }),
  };
}
