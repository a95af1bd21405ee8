import type { AgentOptions, ModelTurn } from "@lyra/agent-core";
import { messageOf } from "@lyra/platform";
import type { Media, PicturePreparer } from "@lyra/tool-schemas";

type Content = { text: string; media: Media[] };

/**
 * Prepares, for each request, the pictures that passed neither the gate nor `attach`: those of an embedder's prompt, an
 * import or an older version. The others come back as they were, and so do their turns.
 */
export function preparingPictures(prepare: PicturePreparer): AgentOptions["beforeStep"] {
  const known = new WeakMap<ModelTurn, ModelTurn>();

  async function prepared<Item extends Content>(item: Item, signal: AbortSignal): Promise<Item> {
    const media: Media[] = [];
    let { text } = item;
    for (const { data, name } of item.media) {
      try {
        media.push({ ...(await prepare(Buffer.from(data, "base64"), { name: "It", signal })).media, name });
      } catch (error) {
        signal.throwIfAborted();
        text += `\n[A picture is left out. ${messageOf(error)}]`;
      }
    }
    return item.media.every(({ data }, index) => data === media[index]?.data) ? item : { ...item, text, media };
  }

  async function preparedTurn(turn: ModelTurn, signal: AbortSignal): Promise<ModelTurn> {
    if (turn.role === "user") return prepared(turn, signal);
    const calls = await Promise.all(turn.calls.map((call) => prepared(call, signal)));
    return calls.every((call, index) => call === turn.calls[index]) ? turn : { ...turn, calls };
  }

  return async ({ turns, signal }) => {
    for (const turn of turns) if (!known.has(turn)) known.set(turn, await preparedTurn(turn, signal));
    return { turns: turns.map((turn) => known.get(turn) ?? turn) };
  };
}
