import type { ConversationState } from "@lyra/tool-schemas";

const MOST_URLS = 200;
const LONGEST_URL = 2048;
// Chinese punctuation ends an address, since no space follows one there.
const WORD = /[^\s<>"`\u3000-\u303F\uFF00-\uFF65“”‘’]+/g;
// With no scheme, only "www." or a path tells an address from a file's name.
const ADDRESS = /https?:\/\/.+|(?<![\w./@-])(?:www\.[a-z\d].+|(?:[a-z\d-]+\.)+[a-z]{2,}\/.*)/i;

/** Notes the addresses in the person's own words, which the web tools trust as not made up by the model. */
export function recordTypedUrls(state: ConversationState, text: string): void {
  const words = (text.match(WORD) ?? []).filter((word) => word.length <= LONGEST_URL);
  const typed = words.flatMap((word) => ADDRESS.exec(word)?.[0] ?? []);
  if (typed.length > 0) state.typedUrls = [...new Set([...(state.typedUrls ?? []), ...typed])].slice(-MOST_URLS);
}
