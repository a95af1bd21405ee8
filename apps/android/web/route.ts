import { signal } from "@preact/signals";
import { offerToken } from "./sign-in.ts";
import { stored } from "./stored.ts";

/** The address's fragment in parts: `#/files/a%20b` is `["files", "a b"]`. */
export const route = signal<string[]>([]);
/** The conversation on the chat screen, which stays while other screens are looked at. Empty for a new one. */
export const conversation = stored("conversation", "");

/** The request whose notification was tapped, which is shown before the others. */
export const tapped = signal<{ request?: string | null }>({});

export const href = (...parts: string[]): string => `#/${parts.map(encodeURIComponent).join("/")}`;

export function go(...parts: string[]): void {
  location.replace(href(...parts));
}

// Unlike decodeURIComponent, this takes a stray percent sign as it is.
const decode = (part: string): string => new URLSearchParams(`part=${part}`).get("part") ?? "";

export function readAddress(): void {
  const given = /^#token=([^&]+)/.exec(location.hash)?.[1];
  if (given) offerToken(given);
  // The tap on a notification or a shortcut says where to open.
  const place = new URLSearchParams(given ? location.hash.slice(1) : "");
  conversation.value = place.get("chat") ?? conversation.value;
  if (given) tapped.value = { request: place.get("request") };
  const script = place.get("script");
  if (script) history.replaceState(null, "", href("scripts", script));
  if (!/^#\/\w/.test(location.hash)) history.replaceState(null, "", href("chat", conversation.value));
  route.value = location.hash.slice(2).split("/").map(decode);
  if (route.value[0] === "chat") conversation.value = route.value[1] ?? "";
}
