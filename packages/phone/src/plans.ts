import { clip } from "@lyra/platform";
import { type Plan, say, spell, type Text, type ToolContext, type Words, worded } from "@lyra/tool-schemas";

const MOST_CHARACTERS = 24_000;

type Caller = Pick<ToolContext, "draft">;

/** A read of the owner's private data. A standing rule covers one kind of it. */
export function privateRead(part: Words, read: () => Promise<object>, detail: Text = ""): Plan {
  const what = spell(part);
  return worded({
    risk: "sensitive",
    summary: say`Read the phone's ${part}${detail}`,
    effects: [{ action: "see", resource: what, scope: what }],
    readsPrivate: true,
    run: async () => ({ content: await read() }),
  });
}

/** A change to one part of the phone, such as `alarms`, which a standing rule may cover. */
export function change(part: string, summary: Words, act: () => Promise<string | object>, text?: Text): Plan {
  return worded({
    risk: "changes",
    summary,
    effects: [{ action: "use", resource: part, scope: part }],
    ...(text && { preview: { kind: "text", text: say`${text}` } }),
    run: async () => ({ content: await act() }),
  });
}

/** The first items, up to `limit` and to the size that a model's result may have. A script gets them all. */
export function withinLimits<Item>(items: Item[], { draft }: Caller, limit = Infinity): Item[] {
  if (draft) return items;
  let size = 0;
  const end = items.findIndex((item, index) => {
    size += JSON.stringify(item).length;
    return index >= limit || (index > 0 && size > MOST_CHARACTERS);
  });
  return end < 0 ? items : items.slice(0, end);
}

/** Cuts a text for a model, and not for a script. */
export const clipFor = ({ draft }: Caller, text: string, length: number): string => (draft ? text : clip(text, length));
