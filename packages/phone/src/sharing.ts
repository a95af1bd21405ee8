import { clip, formatBytes } from "@lyra/platform";
import { defineTool, type FileAccess, LyraError, say, type Tool } from "@lyra/tool-schemas";
import * as schemas from "@lyra/tool-schemas/phone";
import { ONLY_IN_FRONT } from "./intents.ts";
import { change, privateRead } from "./plans.ts";
import type { Termux } from "./termux.ts";

const LONGEST_CLIPBOARD = 24_000;

export function readClipboard(termux: Termux): Tool {
  return defineTool({ ...schemas.readClipboard, ...termux.needs("termux-clipboard-get") }, (_args, { signal, draft }) =>
    privateRead(say`clipboard`, async () => {
      const text = await termux.text(["termux-clipboard-get"], { signal });
      if (!text) return { text, note: "It is empty, or Android hides it because Termux is not in front." };
      if (draft || text.length <= LONGEST_CLIPBOARD) return { text };
      const note = `Cut from ${text.length} characters. For all of it, run: termux-clipboard-get > FILE`;
      return { text: clip(text, LONGEST_CLIPBOARD), note };
    }),
  );
}

export function writeClipboard(termux: Termux): Tool {
  return defineTool({ ...schemas.writeClipboard, ...termux.needs("termux-clipboard-set") }, ({ text }, { signal }) => {
    async function write(): Promise<string> {
      await termux.act(["termux-clipboard-set"], { signal, input: text });
      return "Asked Android to put the text on the clipboard.";
    }
    return change("clipboard", text ? say`Replace what is on the clipboard` : say`Empty the clipboard`, write, text);
  });
}

export function share(termux: Termux, files: FileAccess, schema: typeof schemas.globalShare): Tool {
  return defineTool({ ...schema, ...termux.needs("termux-share") }, async ({ path, text }, context) => {
    const { signal } = context;
    async function open(...file: string[]): Promise<string> {
      await termux.act(["termux-share", "-a", "send", ...file], { signal, input: text });
      return `Asked Android to open its share sheet. ${ONLY_IN_FRONT} The user picks where it goes.`;
    }
    if (text && !path) return change("share sheet", say`Offer text to another app`, open, text);
    if (text || !path) throw new LyraError("bad_arguments", "Give either path or text.");
    const source = await files.source(path, context);
    const plan = change(
      "share sheet",
      say`Offer ${source.shown} (${formatBytes(source.size)}) to another app`,
      async () => open(await source.onDisk()),
    );
    return { ...plan, effects: [source.effect, ...plan.effects] };
  });
}
