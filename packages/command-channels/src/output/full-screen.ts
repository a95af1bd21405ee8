// biome-ignore-all lint/suspicious/noControlCharactersInRegex: a full-screen program is known by its controls

// Entering or leaving the alternate screen, and the repaint of programs that do without it, such as Android's top.
const SCREEN_CONTROL = /\x1b\[\?(?:47|1047|1049)([hl])|\x1b\[H\x1b\[J/g;
// Long enough for a program that gives up by itself, or for a recorded session that is only being printed.
const PATIENCE_MS = 1500;

/** Watches output, and calls `onStuck` when a program has taken over the screen and stays there. */
export function watchFullScreen(onStuck: () => void): { see(bytes: Buffer): void; stop(): void } {
  let timer: NodeJS.Timeout | undefined;
  let repaints = 0;
  function stop(): void {
    clearTimeout(timer);
    timer = undefined;
  }
  return {
    stop,
    see(bytes) {
      if (!bytes.includes(0x1b)) return;
      for (const [, mode] of bytes.toString("latin1").matchAll(SCREEN_CONTROL)) {
        if (mode === "l") stop();
        else if (mode === "h" || ++repaints > 1) timer ??= setTimeout(onStuck, PATIENCE_MS);
      }
    },
  };
}
