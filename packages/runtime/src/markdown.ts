// The Markdown of a reply, as the terminal and the page both read it. It runs in a browser too.
import { Marked, type MarkedToken, Tokenizer } from "marked";
import cjkFriendly from "marked-cjk-friendly";

const BREAK = /^<br\s*\/?>/i;
// Chinese puts no space after an address. Its punctuation ends one, and so do words that run on from Latin letters.
const PAST_ADDRESS =
  /(?![\0-\x7f])\p{P}|[～｜]|(?<=[a-z\d.,;!)])[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/iu;

// `false` leaves the text to the usual rule, and `undefined` says that the rule does not apply.
const marked = new Marked({ gfm: true, breaks: true }, cjkFriendly(), {
  extensions: [
    {
      name: "br",
      level: "inline",
      tokenizer(source) {
        const raw = BREAK.exec(source)?.[0];
        return raw ? { type: "br", raw } : undefined;
      },
    },
  ],
  tokenizer: {
    // One tilde is more often "about", or a range, than a deletion.
    del: (source) => (source.startsWith("~~") ? false : undefined),
    html: (source) => (BREAK.test(source) ? undefined : false),
    url(source) {
      const link = Tokenizer.prototype.url.call(this, source);
      const end = link?.raw.search(PAST_ADDRESS) ?? -1;
      return end < 0 ? link : Tokenizer.prototype.url.call(this, source.slice(0, end));
    },
  },
});

/** The blocks of `source`. Entities are left in each text's `raw`. Throws on nesting that overflows the stack. */
export const lexMarkdown = (source: string): MarkedToken[] => marked.lexer(source) as MarkedToken[];
