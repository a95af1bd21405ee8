import { isDeepStrictEqual } from "node:util";
import { clip } from "@lyra/platform";
import { defineTool, LyraError, type Plan, say, type Text, type Tool, type Words, worded } from "@lyra/tool-schemas";
import * as schemas from "@lyra/tool-schemas/memory";
import { findDuplicateOrCheckLimit, type Memories, type Memory } from "./memories.ts";

const RESULT_CHARACTERS = 30_000;

const row = ({ id, category, content }: Memory): object => ({ id, category, content });

const described = ({ content, category }: { content: string; category?: string }): string =>
  category ? `${content}\n(${category})` : content;

export function memoryTools(memories: Memories): Tool[] {
  function read(query: string | undefined, isWhole: boolean): object {
    const all = memories.list(query);
    let room = isWhole ? Infinity : RESULT_CHARACTERS;
    const shown = all.filter(({ content }) => {
      room -= content.length + 50;
      return room >= 0;
    });
    const cut = shown.length < all.length && { note: `Showing ${shown.length} of ${all.length}. Narrow with query.` };
    return { memories: shown.map(row), ...cut };
  }

  /** The effect has no scope: a memory steers every later conversation, so no standing rule may cover one. */
  function write(verb: Words, memory: { id?: string; content: string }, text: Text, change: () => object): Plan {
    return worded({
      risk: "changes",
      summary: say`${verb} memory "${clip(memory.content, 60)}"`,
      effects: [{ action: "memory", resource: memory.id ?? "new" }],
      preview: { kind: "text", text: say`${text}` },
      run: async () => ({ content: change() }),
    });
  }

  function unchanged(shown: Memory): string {
    if (isDeepStrictEqual(memories.get(shown.id), shown)) return shown.id;
    throw new LyraError("conflict", "The memory was changed meanwhile. Read it and try again.");
  }

  return [
    defineTool(schemas.readMemories, ({ query }, { draft }) =>
      worded({
        risk: "safe",
        summary: query ? say`Read memories about "${clip(query, 60)}"` : say`Read memories`,
        effects: [],
        run: async () => ({ content: read(query, !!draft) }),
      }),
    ),
    defineTool(schemas.saveMemory, (memory) => {
      findDuplicateOrCheckLimit(memories.list(), memory.content);
      return write(say`Save`, memory, described(memory), () => row(memories.save(memory)));
    }),
    defineTool(schemas.updateMemory, ({ id, ...change }) => {
      const old = memories.get(id);
      if ((change.content ?? change.category) === undefined)
        throw new LyraError("bad_arguments", "Nothing would change. Give content, category or both.");
      const text = say`Before:\n${described(old)}\n\nAfter:\n${described({ ...old, ...change })}`;
      return write(say`Change`, old, text, () => row(memories.update(unchanged(old), change)));
    }),
    defineTool(schemas.deleteMemory, ({ id }) => {
      const old = memories.get(id);
      const plan = write(say`Delete`, old, described(old), () => {
        memories.delete(unchanged(old));
        return { id: old.id, deleted: true };
      });
      // Nothing keeps a copy, not even the audit log.
      return { ...plan, risk: "destructive" };
    }),
  ];
}
