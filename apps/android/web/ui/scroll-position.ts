import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";

const places = new Map<string, number>();

/** Brings a page back to where it was last scrolled under that name, once its content has come. */
export function useScrollPosition(page: RefObject<HTMLElement | null>, name: string): void {
  useLayoutEffect(() => {
    const element = page.current;
    if (!element) return;
    let wanted: number | undefined = places.get(name) ?? 0;
    const [watcher, left] = [new MutationObserver(restore), new AbortController()];
    function settle(): void {
      wanted = undefined;
      watcher.disconnect();
    }
    function restore(): void {
      if (!element || wanted === undefined) return;
      element.scrollTop = wanted;
      if (element.scrollTop >= wanted - 1) settle();
    }
    watcher.observe(element, { childList: true, subtree: true });
    restore();
    const until = { signal: left.signal, passive: true };
    for (const type of ["pointerdown", "wheel", "keydown"]) element.addEventListener(type, settle, until);
    element.addEventListener("scroll", () => wanted ?? places.set(name, element.scrollTop), until);
    return () => {
      settle();
      left.abort();
    };
  }, [name]);
}
