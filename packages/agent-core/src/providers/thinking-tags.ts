import type { Delta } from "./wire.ts";

const TAGS = [
  ["<think>", "</think>"],
  ["<thinking>", "</thinking>"],
  ["<thought>", "</thought>"],
  ["<seed:think>", "</seed:think>"],
  ["[THINK]", "[/THINK]"],
  ["◁think▷", "◁/think▷"],
  ["<|begin_of_thought|>", "<|end_of_thought|>"],
] as const;
const [[OPENER, CLOSER]] = TAGS;

/** Where thinking ends that the model's template had opened, or -1. An answer about the tag quotes or opens it. */
function loneCloser(text: string): number {
  const at = text.indexOf(CLOSER);
  if (at < 0) return -1;
  const before = text.slice(0, at);
  const isQuoted = before.includes(OPENER) || before.split("`").length % 2 === 0;
  const isInSentence = /\S $/.test(before.slice(-2)) && text[at + CLOSER.length] !== "\n";
  return isQuoted || isInSentence ? -1 : at;
}

export interface ThinkingSplitter {
  push(delta: Delta): void;
  /** Passes on what was held back. Says whether the reply had only a closing tag, and if that was seen too late. */
  end(): "usual" | "thought first" | "leaked";
}

/**
 * Turns the thinking with which a reply's text starts into reasoning, however it is cut into pieces. A tag further on
 * is part of the answer. With `thinksFirst`, text is held back until it is known not to be thinking.
 */
export function splitThinking(onDelta: (delta: Delta) => void, thinksFirst = false): ThinkingSplitter {
  let held = "";
  let answer = "";
  let closer: string | undefined;
  let thought: "tagged" | "first" | undefined;
  /** The end of the text so far, which may be the start of a closing tag, or all of one. */
  let tail = "";
  let awaitsCloser = false;

  function pass(type: Delta["type"], length: number, skipped = 0): void {
    const text = held.slice(0, length);
    held = held.slice(length + skipped);
    if (type === "text") answer += text;
    if (text) onDelta({ type, text });
  }

  /** Takes what it can from the held text, and says whether to look again. */
  function advance(): boolean {
    if (closer) {
      const at = held.indexOf(closer);
      if (at < 0) {
        // Only what could be the start of the closing tag stays.
        const start = held.lastIndexOf(closer.charAt(0));
        pass("reasoning", start >= 0 && closer.startsWith(held.slice(start)) ? start : held.length);
        return false;
      }
      pass("reasoning", at, closer.length);
      closer = undefined;
      return true;
    }
    const start = held.trimStart();
    const tag = TAGS.find(([opener]) => start.startsWith(opener));
    if (tag) {
      [held, closer, thought] = [start.slice(tag[0].length), tag[1], "tagged"];
      return true;
    }
    if (TAGS.some(([opener]) => opener.startsWith(start))) return false;
    const at = thought ? -1 : loneCloser(held);
    if (at >= 0) {
      pass("reasoning", at, CLOSER.length);
      thought = "first";
      return true;
    }
    if (thought) held = start;
    if (thought || !thinksFirst) pass("text", held.length);
    else awaitsCloser = true;
    return false;
  }

  return {
    push(delta) {
      if (delta.type === "reasoning") return onDelta(delta);
      held += delta.text;
      if (answer) return pass("text", held.length);
      const recent = tail + delta.text;
      tail = recent.slice(-CLOSER.length);
      // All that is held is read again only for a piece that can change the verdict.
      if (!closer && !recent.includes(CLOSER) && (awaitsCloser || !recent.trim())) return;
      awaitsCloser = false;
      while (advance());
    },
    end() {
      if (thought && !closer) held = held.trimStart();
      pass(closer ? "reasoning" : "text", held.length);
      if (thought) return thought === "first" ? "thought first" : "usual";
      // A reply that is only calls says nothing either way.
      if (thinksFirst && !answer.trim()) return "thought first";
      return loneCloser(answer) < 0 ? "usual" : "leaked";
    },
  };
}
