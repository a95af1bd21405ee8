import { emitKeypressEvents, type Interface, type Key as Keypress } from "node:readline";
import type { ReadStream } from "node:tty";

/** `name` is `text` or `paste` where there is text, and otherwise such as `enter`, `left`, `ctrl-c` or `alt-b`. */
export interface Key {
  name: string;
  text: string;
}

// A soft keyboard pastes by typing very fast, so an Enter with more text right behind it is a line break.
const PASTE_GAP_MS = 15;
const ESCAPE_WAIT_MS = 50;

/** Puts the terminal in raw mode and reports its keys, until the function that it gives back is called. */
export function readKeys(input: ReadStream, onKey: (key: Key) => void): () => void {
  let pasted: string | undefined;
  let previous = "";
  let pendingEnter: NodeJS.Timeout | undefined;

  function releaseEnter(asLineBreak: boolean): void {
    if (!pendingEnter) return;
    clearTimeout(pendingEnter);
    pendingEnter = undefined;
    onKey(asLineBreak ? { name: "paste", text: "\n" } : { name: "enter", text: "" });
  }

  function onKeypress(_text: string | undefined, { name = "", sequence = "", ctrl, meta }: Keypress): void {
    const endsCrLf = previous === "\r" && sequence === "\n";
    previous = sequence;
    if (endsCrLf) return;
    const isEnter = sequence === "\r" || sequence === "\n";
    if (name === "paste-start") {
      releaseEnter(false);
      pasted = "";
    } else if (name === "paste-end") {
      onKey({ name: "paste", text: pasted ?? "" });
      pasted = undefined;
    } else if (pasted !== undefined) {
      pasted += isEnter ? "\n" : sequence;
    } else {
      const isText = !/\p{Cc}/u.test(sequence);
      releaseEnter(isText || isEnter || name === "tab");
      if (isEnter) pendingEnter = setTimeout(releaseEnter, PASTE_GAP_MS, false);
      else if (isText) onKey({ name: "text", text: sequence });
      else onKey({ name: `${ctrl ? "ctrl-" : meta && name !== "escape" ? "alt-" : ""}${name}`, text: "" });
    }
  }

  emitKeypressEvents(input, { escapeCodeTimeout: ESCAPE_WAIT_MS } as unknown as Interface);
  input.setRawMode(true).on("keypress", onKeypress).resume();
  return () => {
    clearTimeout(pendingEnter);
    input.off("keypress", onKeypress).pause().setRawMode(false);
  };
}
