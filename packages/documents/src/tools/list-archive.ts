import { clip } from "@lyra/platform";
import { LyraError, type Plan, say, type ToolContext } from "@lyra/tool-schemas";
import { ENCODING_ADVICE, nameReader } from "../archive/entry.ts";
import { entriesOf } from "../archive/open.ts";
import type { Dependencies } from "./dependencies.ts";

const PAGE = 200;

interface Arguments {
  path: string;
  encoding?: string;
  offset?: number;
}

export async function plan(
  deps: Dependencies,
  { path, encoding, offset = 0 }: Arguments,
  context: ToolContext,
): Promise<Plan> {
  const file = await deps.files.source(path, context);
  const nameOf = await nameReader(encoding);
  return file.readPlan(say`List`, async () => {
    const entries: { name: string; kind: string; size?: number }[] = [];
    const notes = new Set<string>();
    let total: number | undefined;
    let [count, hasMore] = [0, false];
    const onCount = (all: number): void => {
      total = all;
    };
    for await (const entry of entriesOf(file, context.signal, onCount)) {
      hasMore = !context.draft && entries.length === PAGE;
      if (hasMore) break;
      if (count++ < offset) continue;
      const { name, garbled } = nameOf(entry);
      entries.push({ name: clip(name, 1000), kind: entry.kind, ...(entry.kind === "file" && { size: entry.size }) });
      if (garbled)
        notes.add(
          encoding
            ? `Some names are not ${encoding}. Try another encoding.`
            : `Its names are not UTF-8. ${ENCODING_ADVICE}`,
        );
      if (entry.obstacle) notes.add(`It ${entry.obstacle.problem} ${entry.obstacle.instruction}`);
    }
    if (offset > count) throw new LyraError("bad_arguments", `offset is ${offset}, but it has ${count} entries.`);
    const rest = hasMore ? { ...(total && { total }), next_offset: count } : { total: count };
    return { content: { path: file.shown, entries, ...rest, ...(notes.size > 0 && { note: [...notes].join(" ") }) } };
  });
}
