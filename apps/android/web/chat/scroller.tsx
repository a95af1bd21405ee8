// Keeps the thread at its end while the reader is there, and otherwise leaves what they are reading where it is.
import { signal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { conversation } from "../route.ts";
import { t } from "../text/translate.ts";
import { Button } from "../ui/controls.tsx";

const NEAR_PX = 8;
const following = signal(true);
let thread: HTMLElement | null = null;
/** Where the thread was last seen, which outlasts a visit to another screen. */
let top = 0;
let anchor: { element: HTMLElement; offset: number } | undefined;

conversation.subscribe(() => {
  following.value = true;
  top = 0;
});

function moveTo(place: number): void {
  thread?.scrollTo(0, place);
  top = thread?.scrollTop ?? 0;
}

function onScroll(): void {
  if (!thread) return;
  const { scrollTop, scrollHeight, clientHeight } = thread;
  if (scrollHeight - scrollTop - clientHeight < NEAR_PX) following.value = true;
  // The end also moves away when a reply grows, and that is not the reader's doing.
  else if (scrollTop < top) following.value = false;
  top = scrollTop;
}

function onResize(): void {
  // This can come before the event of a scroll in the same frame.
  onScroll();
  if (following.value) moveTo(thread?.scrollHeight ?? 0);
  else if (anchor) moveTo(top + anchor.element.offsetTop - anchor.offset);
  anchor = undefined;
}

/** What the reader unfolds is read from its top. */
function onClick({ target }: Event): void {
  if ((target as Element).closest("summary, .code .button")) following.value = false;
}

export function scrollToEnd(): void {
  following.value = true;
  moveTo(thread?.scrollHeight ?? 0);
}

/** Brings a message, or a range in one, to the upper part of the screen. */
export function scrollToPart(part: Element | Range): void {
  if (!thread) return;
  const frame = thread.getBoundingClientRect();
  following.value = false;
  anchor = undefined;
  moveTo(thread.scrollTop + part.getBoundingClientRect().top - frame.top - frame.height / 4);
  onScroll();
}

/** To be called before older messages are put in above. */
export function holdPlace(): void {
  const element = thread?.querySelector<HTMLElement>(".message");
  if (element) anchor ??= { element, offset: element.offsetTop };
}

export function Scroller({ children }: { children: ComponentChildren }): VNode {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    thread = frame.current;
    moveTo(top);
    const observer = new ResizeObserver(onResize);
    for (const box of [thread, thread?.firstElementChild]) if (box) observer.observe(box);
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={frame} class="thread" onScroll={onScroll} onClickCapture={onClick}>
      <div class="messages">{children}</div>
      <div class="to-end">
        {!following.value && <Button look="bare" icon="down" label={t("Go to the newest")} onClick={scrollToEnd} />}
      </div>
    </div>
  );
}
