// Where a conversation's URLs came from. Kept in its state as short digests, so that the lists stay small.
import { createHash } from "node:crypto";
import type { ConversationState } from "@lyra/tool-schemas";
import { webUrl } from "../net/web-url.ts";

const CAPACITY = { webPagesRead: 1000, webUrlsSupplied: 3000 };
type List = keyof typeof CAPACITY;

function digest(url: URL): string {
  // Markdown shows a link's brackets escaped, and a model may write them either way.
  const plain = url.href.replace(/#.*/, "").replaceAll("%28", "(").replaceAll("%29", ")");
  return createHash("sha256").update(plain).digest("base64url").slice(0, 16);
}

function listed(state: ConversationState, list: List): string[] {
  const value = state[list];
  return Array.isArray(value) ? value : [];
}

function remember(state: ConversationState, list: List, urls: URL[]): void {
  const added = new Set(urls.map(digest));
  state[list] = [...listed(state, list).filter((entry) => !added.has(entry)), ...added].slice(-CAPACITY[list]);
}

export function rememberRead(state: ConversationState, urls: URL[]): void {
  remember(state, "webPagesRead", urls);
}

export function wasRead(state: ConversationState, url: URL): boolean {
  return listed(state, "webPagesRead").includes(digest(url));
}

export function rememberSupplied(state: ConversationState, urls: URL[]): void {
  remember(state, "webUrlsSupplied", urls);
}

/** Whether the person or a web result gave this very URL, so that the model cannot have written anything into it. */
export function wasSupplied(state: ConversationState, url: URL): boolean {
  const typed = (state.typedUrls ?? []).flatMap((text) =>
    urlsIn(/^https?:/i.test(text) ? text : `https://${text} http://${text}`),
  );
  return [...listed(state, "webUrlsSupplied"), ...typed.map(digest)].includes(digest(url)) || wasRead(state, url);
}

/** The URLs in Markdown or prose, each with and without the punctuation that follows it. */
export function urlsIn(text: string): URL[] {
  const found = text.match(/https?:\/\/(?:[^\s<>"`()\]]|\](?!\()|\([^\s<>"`()]*\))+/gi) ?? [];
  const spellings = found.flatMap((url) => [url, url.replace(/[，。；！？、）」].*|[.,;:!?'*\]]{1,4}$/, "")]);
  return [...new Set(spellings)].flatMap((url) => webUrl(url) ?? []);
}
