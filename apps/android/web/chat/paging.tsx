// Which part of a long conversation is loaded, and the message that its address points to.
import { splitChinese } from "@lyra/platform";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { call } from "../api.ts";
import { conversation, route } from "../route.ts";
import { t } from "../text/translate.ts";
import { Button } from "../ui/controls.tsx";
import { entries } from "../watch.ts";
import { holdPlace, scrollToPart } from "./scroller.tsx";

/** Loads the page before the oldest message shown, and everything from `from` on. */
async function loadEarlier(from?: number): Promise<void> {
  const [id, before = 0] = [conversation.value, entries.value[0]?.position];
  const earlier = await call("chat/earlier", { id, before, from });
  if (id !== conversation.value || entries.value[0]?.position !== before) return;
  holdPlace();
  entries.value = [...earlier, ...entries.value];
}

/** Loads more as it comes near. */
export function Earlier({ before }: { before: number }): VNode {
  const marker = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const near = { root: marker.current?.closest(".thread"), rootMargin: "1200px" };
    const observer = new IntersectionObserver(([seen]) => seen?.isIntersecting && loadEarlier(), near);
    if (marker.current) observer.observe(marker.current);
    return () => observer.disconnect();
  }, [before]);
  return (
    <div ref={marker}>
      <Button look="quiet" label={t("Earlier messages")} onClick={() => loadEarlier()} />
    </div>
  );
}

function matchesIn(message: Element, query: string): Range[] {
  const words = query.match(/[\p{L}\p{M}\p{N}]+/gu)?.flatMap(splitChinese);
  if (!words) return [];
  const [found, texts] = [[] as Range[], document.createTreeWalker(message, NodeFilter.SHOW_TEXT)];
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    for (const { index, 0: word } of text.nodeValue?.matchAll(new RegExp(words.join("|"), "giu")) ?? []) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      found.push(range);
    }
  }
  return found;
}

/** Opens `#/chat/ID/POSITION/QUERY` at that message, with the query's words marked. */
export function useAddressedMessage(): void {
  const [, , typed = "", query = ""] = route.value;
  const position = /^\d{1,9}$/.test(typed) ? Number(typed) : undefined;
  const first = entries.value[0]?.position;
  const missing = position !== undefined && first !== undefined && position < first;
  useEffect(() => void (missing && loadEarlier(position)), [missing && first]);
  useEffect(() => {
    // The answer to a question is drawn within the reply that asked it.
    const message = [...document.querySelectorAll<HTMLElement>(".message[data-position]")].findLast(
      ({ dataset }) => Number(dataset.position) <= (position ?? -1),
    );
    if (!message) return;
    const matches = matchesIn(message, query);
    CSS.highlights?.set("match", new Highlight(...matches));
    scrollToPart(matches[0] ?? message);
    return () => void CSS.highlights?.delete("match");
  }, [position, query, missing || first === undefined]);
}
