import { execFileSync } from "node:child_process";
import path from "node:path";
import { shellQuote } from "@lyra/platform";
import { expect, onTestFinished, vi } from "vitest";
import { requireProgram } from "../../../test/requires.ts";
import { LYRA_BIN, type Phone } from "./phone.ts";

export const hasTmux = !!requireProgram("tmux", "Install it with: apt-get install tmux");

/** Runs `lyra` in a real terminal of a phone's size, on a tmux server of its own. `before` is shell text to pipe from. */
export function terminal(phone: Phone, args: string[] = [], { columns = 45, rows = 30, before = "" } = {}) {
  const options = {
    env: { ...phone.env, LANG: "C.UTF-8", SHELL: "/bin/sh" },
    cwd: phone.workspace,
    encoding: "utf8",
  } as const;
  const socket = ["-u", "-f", "/dev/null", "-S", path.join(phone.root, "tmux")];
  const tmux = (...command: string[]) => execFileSync("tmux", [...socket, ...command], options);
  const lyra = [process.execPath, LYRA_BIN, ...args].map(shellQuote).join(" ");
  const script = `trap : INT; ${before}${lyra}; echo "[exit $?]"; exec cat`;
  tmux("new-session", "-d", "-x", String(columns), "-y", String(rows), script);
  onTestFinished(() => void tmux("kill-server"));

  /** All that was shown, scrolled away or not. */
  const text = (...flags: string[]) => tmux("capture-pane", "-p", "-S", "-", ...flags).trimEnd();
  const type = (keys: string) => void tmux("send-keys", "-l", "--", keys);
  const press = (...keys: string[]) => void tmux("send-keys", ...keys);
  const eventually = (check: () => unknown) => vi.waitFor(check, { timeout: 30_000, interval: 60 });
  return {
    text,
    type,
    press,
    eventually,
    coloured: () => text("-e"),
    sees: (wanted: string | RegExp) => eventually(() => expect(text()).toMatch(wanted)),
    resize: (width: number, height = rows) => void tmux("resize-window", "-x", String(width), "-y", String(height)),
    /** Types a line and sends it. The wait keeps a slow machine from reading its Enter as part of a paste. */
    async send(line: string) {
      const before = text();
      type(line);
      await eventually(() => expect(text()).not.toBe(before));
      press("Enter");
    },
    paste(pasted: string) {
      tmux("set-buffer", "--", pasted);
      tmux("paste-buffer", "-p");
    },
  };
}
