import { escapeLine, shellQuote } from "@lyra/platform";
import { LyraError } from "@lyra/tool-schemas";

const KEYS: Record<string, string> = {
  back: "BACK",
  home: "HOME",
  recents: "APP_SWITCH",
  enter: "ENTER",
  delete: "DEL",
  tab: "TAB",
  space: "SPACE",
  escape: "ESCAPE",
  search: "SEARCH",
  menu: "MENU",
  paste: "PASTE",
  up: "DPAD_UP",
  down: "DPAD_DOWN",
  left: "DPAD_LEFT",
  right: "DPAD_RIGHT",
  page_up: "PAGE_UP",
  page_down: "PAGE_DOWN",
  move_end: "MOVE_END",
  volume_up: "VOLUME_UP",
  volume_down: "VOLUME_DOWN",
  play_pause: "MEDIA_PLAY_PAUSE",
};

/** `input` takes an unknown name without complaint and presses nothing, so only known ones get that far. */
export function keyScript(key: string): string {
  const name = key
    .trim()
    .toLowerCase()
    .replace(/^keycode_/, "")
    .replace(/[ -]/g, "_");
  const code = Object.entries(KEYS).find(([word, android]) => word === name || android.toLowerCase() === name)?.[1];
  if (code) return `input keyevent KEYCODE_${code}`;
  throw new LyraError("bad_arguments", `There is no key "${key}". Use one of: ${Object.keys(KEYS).join(", ")}.`);
}

/** Nothing for text that has to be pasted, since `input` crashes on anything but ASCII. */
export function typingScript(text: string): string | undefined {
  const [control] = text.match(/\p{Cc}/u) ?? [];
  if (control) {
    const next = "Type one line at a time, and use device_press_key for enter or tab.";
    throw new LyraError("bad_arguments", `"${escapeLine(control)}" cannot be typed. ${next}`);
  }
  if (/[^ -~]/.test(text)) return undefined;
  // `input` reads %s as a space, so a real %s is typed in two parts.
  const parts = text.split(/(?<=%)(?=s)/);
  return parts.map((part) => `input text ${shellQuote(part.replaceAll(" ", "%s"))}`).join(" && ");
}
