// biome-ignore-all lint/suspicious/noControlCharactersInRegex: terminal controls are what this file removes

/** Turns one stream's bytes into the lines that a terminal would be left showing. */
export interface Cleaner {
  /** Gives the text that can no longer be redrawn. */
  push(bytes: Uint8Array): string;
  /** The line in progress, as it stands. */
  unfinished(): string;
  end(): string;
}

export function createCleaner(): Cleaner {
  const LONGEST_HELD = 8192;
  const TO_LINE_START = /\x1b\[[01]?G/g;
  const ESCAPE = /\x1b(?:\[[0-?]*[ -/]*(?:[@-~]|$)|\][^\x07\x1b\n]*(?:\x07|\x1b\\|$)|[ -/]*(?:[0-~]|$))/g;
  const decoder = new (process.getBuiltinModule("node:string_decoder").StringDecoder)();
  let held = "";

  function lastDrawn(line: string): string {
    const frame = line.split("\r").findLast((part) => part.trim()) ?? "";
    if (!frame.includes("\b")) return frame;
    const cells: string[] = [];
    let column = 0;
    for (const character of frame) {
      if (character === "\b") column = Math.max(column - 1, 0);
      else cells[column++] = character;
    }
    return cells.join("");
  }

  function clean(text: string): string {
    const plain = text.includes("\x1b") ? text.replace(TO_LINE_START, "\r").replace(ESCAPE, "") : text;
    if (!plain.includes("\r") && !plain.includes("\b")) return plain;
    const lines = plain.replaceAll("\r\n", "\n").split("\n");
    return lines.map((line) => (/[\r\x08]/.test(line) ? lastDrawn(line) : line)).join("\n");
  }

  function release(length: number): string {
    const text = held.slice(0, length);
    held = held.slice(length);
    return clean(text);
  }

  return {
    push(bytes) {
      held += decoder.write(bytes);
      const lines = release(held.lastIndexOf("\n") + 1);
      if (held.length <= LONGEST_HELD) return lines;
      held = held.replace(TO_LINE_START, "\r");
      held = held.slice(Math.max(held.lastIndexOf("\r", held.length - LONGEST_HELD / 2), 0));
      if (held.length <= LONGEST_HELD) return lines;
      // A line with no end in sight is let go, all but an escape sequence that may be half written.
      const sequence = held.indexOf("\x1b", held.length - 32);
      return lines + release(sequence < 0 ? held.length : sequence);
    },
    unfinished: () => clean(held),
    end: () => clean(held + decoder.end()),
  };
}
