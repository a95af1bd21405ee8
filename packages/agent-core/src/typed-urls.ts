import type { ConversationState } from "@lyra/tool-schemas";

const MOST_URLS = 200;
const LONGEST_URL = 2048;
// Chinese punctuation ends an address, since no space follows one there.
const URL_PATTERN = /https?:\/\/[^\s<>"`\u3000-\u303F\uFF00-\uFF65“”‘’]+/gi;

/** An address may or may not own the punctuation or Chinese words that follow it, so each reading is kept. */
function readings(typed: string): string[] {
  const trimmed = (url: string): string => url.replace(/[.,;:!?'*)\]}]+$/, "");
  return [typed, typed.replace(/[.,;:!?]+$/, ""), trimmed(typed), trimmed(typed.replace(/[^!-~].*/, ""))];
}

/** Notes the addresses in the person's own words, which the web tools trust as not made up by the model. */
export function recordTypedUrls(state: ConversationState, text: string): void {
  const typed = (text.match(URL_PATTERN) ?? []).filter((url) => url.length <= LONGEST_URL).flatMap(readings);
  if (typed.length > 0) state.typedUrls = [...new Set([...(state.typedUrls ?? []), ...typed])].slice(-MOST_URLS);
}
