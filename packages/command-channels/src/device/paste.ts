import { callTermuxApi, termuxApiMissing } from "@lyra/platform/termux";
import { LyraError, type Output } from "@lyra/tool-schemas";
import type { CommandHost } from "../host.ts";
import type { ScreenDump } from "./screen-dump.ts";

const SET = "termux-clipboard-set";

/** Throws unless text that `input` cannot type can go by way of the clipboard. */
export function requireClipboard(host: CommandHost): void {
  const missing = termuxApiMissing(host.env(), SET);
  if (missing) throw new LyraError("unavailable", `Only ASCII can be typed without the clipboard. ${missing}`);
}

/** Puts `text` on the clipboard for as long as `press` takes, and then what was there, if Android will show that. */
export async function paste(
  host: CommandHost,
  { text, screen }: { text: string; screen?: ScreenDump },
  press: () => Promise<unknown>,
  signal: AbortSignal,
): Promise<Output> {
  const how = { env: host.env(), seconds: 10 };
  // From Android 10 it reads as empty unless Termux is in front.
  const before = await callTermuxApi(["termux-clipboard-get"], { ...how, signal }).catch(() => "");
  const secret = screen?.elements.some(({ kind, states }) => kind === "password" && states.includes("focused"));
  await callTermuxApi([SET], { ...how, signal, input: text });
  let left = "The text is still on the clipboard, in place of what was there.";
  try {
    await press();
  } finally {
    if (before || secret) {
      const done = before ? "The clipboard was put back." : "The clipboard was emptied, since this is a password.";
      left = await callTermuxApi([SET], { ...how, input: before }).then(
        () => done,
        () => left,
      );
    }
  }
  return { content: `Pressed paste, which some fields ignore. Read the screen to see the result. ${left}` };
}
