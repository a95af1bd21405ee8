// What a card offers: a look into its files, undo and redo, and saving its script.
import { clip } from "@lyra/platform";
import type { ToolCallOptions } from "@lyra/runtime";
import { contentOf } from "@lyra/runtime/internal";
import type { Progress, ToolResult } from "@lyra/tool-schemas";
import * as z from "zod";
import { undoStates } from "../reversible.ts";
import { lookAt } from "../scopes.ts";
import { type AppHost, askInApp, procedure, withField } from "./procedure.ts";

const FIRST_ROWS = 50;
const FIRST_CHARACTERS = 4000;

const call = z.string().min(1);
const file = { path: z.string().min(1), waiting: call.optional() };

interface Table {
  columns: string[];
  rows: Record<string, unknown>[];
  total_rows: number;
}

export function changesApi(host: AppHost) {
  const { lyra, owner, runs } = host;

  /** The person has seen each file and ticked it, which is the yes, unless something would go for good. */
  function askIfDestructive(signal: AbortSignal): ToolCallOptions {
    const { approve, ...asking } = askInApp(runs, signal);
    return {
      ...asking,
      approve: (request, until) => request.risk !== "destructive" || (approve?.(request, until) ?? false),
    };
  }

  /** Every page is told how far it is, as one that needs a server can take a while. Gives its warning. */
  async function reverse(id: string, asking: ToolCallOptions, work: (options: ToolCallOptions) => Promise<ToolResult>) {
    function progress(update: Progress): void {
      runs.reversing.set(id, update);
      runs.announce();
    }
    try {
      const result = work({ ...asking, progress });
      await contentOf(result);
      const { warning, warning_words } = await result;
      return warning_words ?? warning;
    } finally {
      runs.reversing.delete(id);
      runs.announce();
    }
  }

  return {
    "changes/state": procedure({ calls: z.array(call) }, ({ calls }) => {
      const states = undoStates(lyra);
      return Object.fromEntries(calls.map((id) => [id, states.get(id)]));
    }),
    "changes/preview": procedure({ call }, ({ call }) => lyra.previewUndo(call)),
    "changes/undo": procedure(
      { call, skip: z.boolean().optional(), leave: z.array(z.string()).optional() },
      async (choice, signal) => {
        const asking = choice.leave ? askIfDestructive(signal) : askInApp(runs, signal);
        // Either sheet says which files have changed since, and stay.
        const warning = await reverse(choice.call, asking, (options) =>
          lyra.undo({ ...choice, unchanged: true }, options),
        );
        return { partly: !choice.skip && !!undoStates(lyra).get(choice.call)?.stayed, warning };
      },
    ),
    "changes/redo": procedure({ call }, async (choice, signal) => {
      const warning = await reverse(choice.call, askInApp(runs, signal), (options) =>
        lyra.redo({ ...choice, unchanged: true }, options),
      );
      return { warning };
    }),
    "changes/held": procedure({}, () => ({ bytes: lyra.undoBytes() })),
    "changes/free": procedure({}, async (_, signal) => {
      await contentOf(lyra.clearUndo(askInApp(runs, signal)));
    }),

    "changes/table": procedure(file, async (given) => {
      const { columns, rows, total_rows } = await contentOf<Table>(
        lookAt(host, "read_table", { ...given, limit: FIRST_ROWS }),
      );
      const cells = rows.slice(0, FIRST_ROWS).map((row) => columns.map((name) => String(row[name] ?? "")));
      return { columns, rows: cells, total: total_rows };
    }),
    "changes/document": procedure(file, async (given) => {
      const { text, next_offset } = await contentOf<{ text: string; next_offset?: number }>(
        lookAt(host, "read_document", given),
      );
      // A row of a table is a line, and half of one would lose its cells.
      const lineEnd = text.lastIndexOf("\n", FIRST_CHARACTERS);
      const start =
        text.length > FIRST_CHARACTERS && lineEnd > 0 ? text.slice(0, lineEnd) : clip(text, FIRST_CHARACTERS);
      return { text: start, isCut: next_offset !== undefined || start !== text };
    }),

    "changes/save-script": procedure(
      { name: z.string(), description: z.string().optional(), code: z.string() },
      (script, signal) =>
        withField("name", async () => {
          // Replacing a script cannot be undone, so that is asked.
          const asking = lyra.scripts.find(script.name) && askInApp(runs, signal);
          await contentOf(owner.act("manage_scripts", { action: "save", ...script }, asking));
        }),
    ),
  };
}
