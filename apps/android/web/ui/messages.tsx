// What any screen can put before the person: a passing line, or a question.

import { messageOf } from "@lyra/platform";
import type { Text } from "@lyra/tool-schemas";
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { t } from "../text/translate.ts";
import { loadWords, said } from "../text/words.ts";
import { Button } from "./controls.tsx";
import { Sheet } from "./sheet.tsx";

interface Confirmation {
  title: string;
  text: string;
  /** Something to compare letter by letter, so in a font that tells I from l. */
  code?: string;
  action: string;
}

const toast = signal<{ text: string; failure?: boolean } | undefined>(undefined);
const asked = signal<(Confirmation & { answer(yes: boolean): void }) | undefined>(undefined);

export function say(text: string): void {
  toast.value = { text };
}

export function report(error: unknown): void {
  // The person called it off.
  if (error instanceof DOMException && error.name === "AbortError") return;
  toast.value = { text: messageOf(error), failure: true };
}

/** A passing line is not drawn again, so it waits for its translation. */
export async function reportWords(warning: Text): Promise<void> {
  await loadWords();
  report(said(warning));
}

export function confirm(confirmation: Confirmation): Promise<boolean> {
  return new Promise((resolve) => {
    function answer(yes: boolean): void {
      asked.value = undefined;
      resolve(yes);
    }
    asked.value = { ...confirmation, answer };
  });
}

export function Messages(): VNode {
  const [line, question] = [toast.value, asked.value];
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!line) return;
    // A popover, to be seen above an open sheet.
    box.current?.showPopover?.();
    function clear(): void {
      toast.value = undefined;
    }
    const timer = setTimeout(clear, line.failure ? 9000 : 3000);
    addEventListener("hashchange", clear);
    return () => {
      clearTimeout(timer);
      removeEventListener("hashchange", clear);
    };
  }, [line]);
  return (
    <>
      {line && (
        <div ref={box} popover="manual" role="alert" class={line.failure ? "toast failure" : "toast"}>
          {line.text}
        </div>
      )}
      {question && (
        <Sheet
          title={question.title}
          onClose={() => question.answer(false)}
          footer={
            <div class="pair">
              <Button label={t("Cancel")} onClick={() => question.answer(false)} />
              <Button look="danger" label={question.action} onClick={() => question.answer(true)} />
            </div>
          }
        >
          <p class="verbatim">{question.text}</p>
          {question.code && <code>{question.code}</code>}
        </Sheet>
      )}
    </>
  );
}
