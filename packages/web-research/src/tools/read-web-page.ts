import { codeOf, messageOf } from "@lyra/platform";
import {
  type DocumentReader,
  defineTool,
  joined,
  type Output,
  say,
  type Tool,
  type ToolContext,
  worded,
} from "@lyra/tool-schemas";
import * as schemas from "@lyra/tool-schemas/web";
import { refuseBlocked } from "../net/blocklist.ts";
import { guardedFetch, type NetworkOptions } from "../net/guarded-fetch.ts";
import { withTimeLimit } from "../net/time-limit.ts";
import { parseUrlArgument } from "../net/web-url.ts";
import { fromPage, type Render, type RenderRequest, readDocument, type WebDocument } from "../reader/read-document.ts";
import { PIECE_LENGTH, pieceOf } from "./pieces.ts";
import { rememberRead, rememberSupplied, wasRead } from "./provenance.ts";
import { planVisit } from "./visit.ts";

const PAGES_KEPT = 4;
const TIME_LIMIT = { seconds: 60, advice: say`Try another source, or download_file.` };

export function readWebPage(network: NetworkOptions & { readDocument?: DocumentReader; render?: Render }): Tool {
  // Long pages that are being read, so that all their pieces come from one version and one request.
  const open = new Map<string, WebDocument>();

  function keep(keys: string[], page: WebDocument): void {
    for (const key of keys) {
      open.delete(key);
      if (page.text.length > PIECE_LENGTH) open.set(key, page);
    }
    for (const key of open.keys()) if (new Set(open.values()).size > PAGES_KEPT) open.delete(key);
  }

  return defineTool(schemas.readWebPage, async ({ url: argument, offset = 0 }, context) => {
    const { state, signal, conversation = "" } = context;
    const url = parseUrlArgument(argument);
    const summary = say`Read ${url.href}${offset > 0 ? say` from character ${offset}` : ""}`;
    const keyOf = ({ href }: URL): string => `${conversation} ${href}`;
    const kept = offset > 0 && wasRead(state, url) ? open.get(keyOf(url)) : undefined;
    if (kept) {
      for (const hop of [url, kept.url]) refuseBlocked(hop, network.blocklist?.());
      return worded({ risk: "safe", summary, effects: [], run: async () => showPiece(kept, offset, context) });
    }

    const { approved, effects, warnings } = await planVisit(url, context, network);
    return worded({
      risk: warnings.length > 0 ? "sensitive" : "safe",
      summary,
      effects,
      preview: warnings.length > 0 ? { kind: "text", text: joined([url.href, ...warnings], "\n") } : undefined,
      readsPrivate: approved.length > 0,
      async run() {
        rememberSupplied(state, [url]);
        const fetched = await withTimeLimit({ ...TIME_LIMIT, signal }, async (signal) =>
          readDocument(await guardedFetch({ url, approved, signal }, network), signal, network.readDocument),
        );
        const page =
          fetched.wall === "scripts" ? await rendered(fetched, { url, approved, signal }, network.render) : fetched;
        keep([url, page.url].map(keyOf), page);
        (page.wall ? rememberSupplied : rememberRead)(state, [url, page.url]);
        return showPiece(page, offset, context);
      },
    });
  });
}

/** A shell once its scripts have run. Where they cannot be, its note says why. */
async function rendered(shell: WebDocument, request: RenderRequest, render?: Render): Promise<WebDocument> {
  const noted = (page: WebDocument, more: string): WebDocument => ({ ...page, note: `${page.note} ${more}` });
  if (!render) return noted(shell, "Try another source.");
  try {
    const { url, page } = await render(request);
    const read = fromPage(url, page);
    return read.wall === "scripts" ? noted(read, "A browser showed no more. Try another source.") : read;
  } catch (error) {
    if (request.signal.aborted || ["timeout", "blocked"].includes(codeOf(error) ?? "")) throw error;
    return noted(shell, messageOf(error));
  }
}

function showPiece({ url, title, text, note }: WebDocument, offset: number, { state, draft }: ToolContext): Output {
  return { content: { url: url.href, title, ...pieceOf(text, offset, state, !!draft), ...(note && { note }) } };
}
