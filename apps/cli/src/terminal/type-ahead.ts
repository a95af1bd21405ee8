import type { Key } from "./keys.ts";
import { wrap } from "./layout.ts";
import { paint } from "./paint.ts";
import type { Dialog, Widget } from "./screen.ts";

// Nobody can read a question and answer it sooner than this.
const REACTION_MS = 250;
// A pause this long ends a sentence that was being typed.
const PAUSE_MS = 1000;

/**
 * Keeps a question that came unbidden from being answered by keys that were meant for something else. It takes keys
 * only once the keyboard has been still; until then they go to the chat's input line. `make` is given a function
 * that sends a key there too, and starts the wait again.
 */
export function afterTyping(dialog: Dialog<never>, make: (stray: (key: Key) => void) => Widget): Widget {
  let ready = false;
  let timer: NodeJS.Timeout | undefined;

  function wait(ms: number): void {
    ready = false;
    clearTimeout(timer);
    const mine = setTimeout(() => {
      // Keys that the terminal already holds are read before an immediate runs, and start the wait again.
      setImmediate(() => {
        ready = timer === mine;
        dialog.refresh();
      });
    }, ms);
    timer = mine;
  }

  function stray(key: Key): void {
    dialog.composer?.key(key);
    wait(PAUSE_MS);
  }

  const widget = make(stray);
  wait(Math.max(REACTION_MS, dialog.typedAt + PAUSE_MS - performance.now()));
  return {
    view: (width) =>
      ready ? widget.view(width) : { rows: [paint("dim", dialog.composer?.draft() ? "… once you pause" : "…")] },
    key: (key) => (ready ? widget.key(key) : stray(key)),
    close() {
      clearTimeout(timer);
      widget.close?.();
    },
  };
}

/**
 * For a question that is answered in words, where the rest of a sentence could pass for the answer however long the
 * pause in it: the keys stay with the sentence until it is sent, or until Tab.
 */
export function afterSentence({ composer }: Dialog<never>, widget: Widget): Widget {
  let turnedTo = false;
  const midSentence = (): boolean => !turnedTo && /[\s\P{ASCII}]/u.test(composer?.draft() ?? "");
  return {
    view: (width) =>
      midSentence()
        ? { rows: wrap(paint("yellow", "Finish your message, or press Tab to answer first."), width) }
        : widget.view(width),
    key(key) {
      if (!midSentence()) widget.key(key);
      else if (key.name === "tab") turnedTo = true;
      else composer?.key(key);
    },
  };
}

/**
 * Takes a letter as an answer only if no other key follows it closely, for it may be the start of a word. All other
 * keys go to `stray`.
 */
export function loneLetters(
  dialog: Dialog<never>,
  actions: Map<string, () => void>,
  stray: (key: Key) => void,
): Pick<Widget, "key" | "close"> {
  let pending: { key: Key; act(): void; timer: NodeJS.Timeout } | undefined;

  function take(): typeof pending {
    const taken = pending;
    clearTimeout(taken?.timer);
    pending = undefined;
    return taken;
  }

  return {
    key(key) {
      const drafting = dialog.composer?.draft();
      const first = take();
      // A Chinese keyboard may give a full-width letter.
      const act = key.name === "text" ? actions.get(key.text.normalize("NFKC").toLowerCase()) : undefined;
      if (first && key.name === "enter" && !drafting) first.act();
      else if (!first && act) {
        pending = { key, act, timer: setTimeout(() => take()?.act(), drafting ? PAUSE_MS : REACTION_MS) };
      } else {
        if (first) stray(first.key);
        stray(key);
      }
    },
    close: take,
  };
}
