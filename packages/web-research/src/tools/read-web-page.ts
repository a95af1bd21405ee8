import {
  type ConversationState,
  type DocumentReader,
  defineTool,
  LyraError,
  type Output,
  type Tool,
} from "@lyra/tool-schemas";
import * as schemas from "@lyra/tool-schemas/web";
import { refuseBlocked } from "../net/blocklist.ts";
import { guardedFetch, type NetworkOptions } from "../net/guarded-fetch.ts";
import { withTimeLimit } from "../net/time-limit.ts";
import { parseUrlArgument } from "../net/web-url.ts";
import { readDocument, type WebDocument } from "../reader/read-document.ts";
import { rememberRead, rememberSupplied, urlsIn, wasRead } from "./provenance.ts";
import { planVisit } from "./visit.ts";

const PIECE_LENGTH = 16_000;
const PAGES_KEPT = 4;
const TIME_LIMIT = { seconds: 60, advice: "Try another source, or download_file." };

export function readWebPage(network: NetworkOptions & { readDocument?: DocumentReader }): Tool {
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
    const summary = `Read ${url.href}${offset > 0 ? ` from character ${offset}` : ""}`;
    const keyOf = ({ href }: URL): string => `${conversation} ${href}`;
    const kept = offset > 0 && wasRead(state, url) ? open.get(keyOf(url)) : undefined;
    if (kept) {
      for (const hop of [url, kept.url]) refuseBlocked(hop, network.blocklist?.());
      return { risk: "safe", summary, effects: [], run: async () => showPiece(kept, offset, state) };
    }

    const { approved, effects, warnings } = await planVisit(url, context, network);
    return {
      risk: warnings.length > 0 ? "sensitive" : "safe",
      summary,
      effects,
      preview: warnings.length > 0 ? { kind: "text", text: [url.href, ...warnings].join("\n") } : undefined,
      readsPrivate: approved.length > 0,
      async run() {
        rememberSupplied(state, [url]);
        const page = await withTimeLimit({ ...TIME_LIMIT, signal }, async (signal) =>
          readDocument(await guardedFetch({ url, approved, signal }, network), signal, network.readDocument),
        );
        keep([url, page.url].map(keyOf), page);
        rememberRead(state, [url, page.url]);
        return showPiece(page, offset, state);
      },
    };
  });
}

function showPiece({ url, title, text, note }: WebDocument, offset: number, state: ConversationState): Output {
  if (offset > 0 && offset >= text.length) {
    throw new LyraError("bad_arguments", `offset ${offset} is past the end: the page has ${text.length} characters.`);
  }
  const end = offset + pieceLength(text.slice(offset, offset + PIECE_LENGTH + 1));
  const piece = text.slice(offset, end);
  rememberSupplied(state, urlsIn(piece));
  const more = end < text.length && { next_offset: end, total_length: text.length };
  return { content: { url: url.href, title, text: piece, ...more, ...(note && { note }) } };
}

/** Ends a piece after a paragraph, a line or a word where it can, and never inside a character. */
function pieceLength(text: string): number {
  if (text.length <= PIECE_LENGTH) return text.length;
  const breaks = ["\n\n", "\n", " "].map((gap) => text.lastIndexOf(gap, PIECE_LENGTH - gap.length) + gap.length);
  const whole = /[\uDC00-\uDFFF]$/.test(text) ? PIECE_LENGTH - 1 : PIECE_LENGTH;
  return breaks.find((end) => end > PIECE_LENGTH * 0.75) ?? whole;
}
