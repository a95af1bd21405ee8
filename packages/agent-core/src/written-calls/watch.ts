import { isAttempt, isUndecided, LOOKAHEAD, mayStartCall } from "./starts.ts";

const FENCE = /^[\s>]*(?:[-*+] |\d+[.)] )?(`{3,}|~{3,})([^`]*)$/;
const CALL_FENCE = /^(?:`{3,}|~{3,}) ?(?:tool|function)_?(?:code|calls?|use)\b/;
const BLOCK_START = /^```\w*[ \r]*\n\s*/;
const QUOTED = /^(?: {4}|\t| *>)/;
// Each false start may cost a pass over the rest of the reply.
const MOST_FALSE_STARTS = 200;

export interface CallDetector {
  /** Takes a piece of the reply, and gives what can be shown now. */
  add(piece: string): string;
  /** Gives the rest that can be shown, and the attempt at a call that follows it, if any. */
  end(): { shown: string; attempt: string };
}

/**
 * Passes a reply's text on as it comes, but holds it back from where a call may start. Code and quotations pass, except
 * that with `doubtsBlock` a reply which is only a call in a code block counts as an attempt.
 */
export function watchForCalls(tools: Set<string>, doubtsBlock = false): CallDetector {
  let held = "";
  let isHolding = false;
  /** What has passed of the current line. */
  let line = "";
  let isBlank = true;
  let fence: string | undefined;
  /** The backticks that opened the code span that the line is in, and the run of them that has just passed. */
  let [span, ticks] = [0, 0];
  let falseStarts = 0;
  let isFirst = true;

  function endLine(): void {
    const [, marks, rest] = FENCE.exec(line) ?? [];
    if (!fence) fence = marks;
    else if (marks?.startsWith(fence) && !rest?.trim()) fence = undefined;
    [line, isBlank, span] = ["", true, 0];
  }

  function startsLoneBlock(text: string, isWhole: boolean): boolean {
    const head = text.slice(0, LOOKAHEAD).replace(BLOCK_START, "");
    const mayBeCall = mayStartCall(head, tools, true);
    if (isWhole) return mayBeCall && text.split("```").length === 3 && endsInExample(text, tools);
    isHolding = mayBeCall;
    return mayBeCall || (text.length < LOOKAHEAD && (/^```\w*\s*$/.test(head) || isUndecided(head, tools, true)));
  }

  function startsCall(at: number, isWhole: boolean): boolean {
    const head = held.slice(at, at + LOOKAHEAD);
    const isFence = isBlank && /^[`~]/.test(head);
    if (isFence && isFirst && doubtsBlock && startsLoneBlock(held.slice(at), isWhole)) return true;
    if (isFence ? CALL_FENCE.test(head) : mayStartCall(head, tools, isBlank)) {
      isHolding = !isWhole || isFence || (falseStarts++ < MOST_FALSE_STARTS && isAttempt(held.slice(at), tools));
      return isHolding;
    }
    return !isWhole && (isFence ? /^[`~]{1,12} ?\w{0,20}$/.test(head) : isUndecided(head, tools, isBlank));
  }

  function release(isWhole: boolean): string {
    let at = 0;
    for (; at < held.length; at++) {
      const char = held[at] as string;
      if (char !== "`" && ticks > 0) [span, ticks] = [span === ticks ? 0 : span || ticks, 0];
      const isSpace = char === " " || char === "\t" || char === "\r" || char === "\n";
      const isCandidate = isBlank ? !isSpace : char === "<" || char === "[" || char === "{";
      if (isCandidate && !fence && !span && !QUOTED.test(line) && startsCall(at, isWhole)) break;
      if (char === "`") ticks++;
      if (char === "\n") endLine();
      else {
        if (line.length < LOOKAHEAD) line += char;
        isBlank &&= isSpace;
        isFirst &&= isSpace;
      }
    }
    const shown = held.slice(0, at);
    held = held.slice(at);
    return shown;
  }

  return {
    add(piece) {
      held += piece;
      return isHolding ? "" : release(false);
    },
    end: () => ({ shown: release(true), attempt: held }),
  };
}

/** Whether a text ends in a code block that holds a call. Some models mean such a block as the call itself. */
export function endsInExample(text: string, tools: Set<string>): boolean {
  const [, block, after] = text.split("```").slice(-3);
  if (block === undefined || after?.trim() !== "") return false;
  const watch = watchForCalls(tools);
  watch.add(block.slice(block.indexOf("\n") + 1));
  return watch.end().attempt !== "";
}
