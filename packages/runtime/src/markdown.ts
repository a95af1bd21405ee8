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

// Stands for a tab of code while the lexer runs, which would make spaces of it inside a list.
const TAB = "\uFDD0";
const INDENTED_FENCE = /^((?:[ \t]|[-*+][ \t]|\d+[.)][ \t])+)(`{3,}(?!.*`)|~{3,})/;

const columnAfter = (column: number, character?: string): number =>
  column + (character === "\t" ? 4 - (column % 4) : 1);

/** Hides the tabs that indent a line of code further than its fence. */
function hideTabs(source: string): string {
  let fence: { marks: string; column: number } | undefined;
  function hide(line: string): string {
    if (!fence || /^\S/.test(line)) {
      const [, before = "", marks] = INDENTED_FENCE.exec(line) ?? [];
      fence = marks ? { marks, column: [...before].reduce(columnAfter, 0) } : undefined;
      return line;
    }
    const { marks, column } = fence;
    if (/^\s*(`+|~+)\s*$/.exec(line)?.[1]?.startsWith(marks)) {
      fence = undefined;
      return line;
    }
    const indent = /^[ \t]*/.exec(line)?.[0] ?? "";
    let own = 0;
    for (let at = 0; own < indent.length; own++) {
      at = columnAfter(at, indent[own]);
      if (at > column) break;
    }
    const code = line.slice(own);
    return own < indent.length ? " ".repeat(column) + code.replaceAll("\t", TAB) : line;
  }
  // A list can stand in a quotation.
  return source
    .split("\n")
    .map((line) => line.replace(/^((?:> ?)*)(.*)/s, (_, quote, rest) => quote + hide(rest)))
    .join("\n");
}

/** The blocks of `source`. Entities are left in each text's `raw`. Throws on nesting that overflows the stack. */
export function lexMarkdown(source: string): MarkedToken[] {
  if (!source.includes("\t") || source.includes(TAB)) return marked.lexer(source) as MarkedToken[];
  const tokens = marked.lexer(hideTabs(source));
  marked.walkTokens(tokens, (token) => {
    token.raw = token.raw.replaceAll(TAB, "\t");
    if ("text" in token) token.text = token.text.replaceAll(TAB, "\t");
  });
  return tokens as MarkedToken[];
}
