// Markdown drops some of what a model writes: the asterisks of a product, a link definition that nothing uses, a row's
// further cells. Here each is kept as text, or refused.
import { clip } from "@lyra/platform";
import { Lexer, type Token, Tokenizer, type Tokens, walkTokens } from "marked";
import { Refusal } from "../parser/protocol.ts";

/** Whether the asterisks around `raw` are signs, as in `3*4*5`, `2**8 + 2**4` or a path, by the characters beside it. */
export function isLiteral(before: string, raw: string, after: string): boolean {
  if (raw.startsWith("_")) return after === "_" || (/^__\w+__$/.test(raw) && after === ".");
  if (before === "*" || /^\*+[,;:)]|^\*[./]|\(\*+$/.test(raw)) return true;
  // Chinese has no spaces, so bold may start and end anywhere in it.
  if (raw.startsWith("**"))
    return (/[\w)]/.test(before) && /[\w(*]/.test(after)) || (/^\*+[\d/.]/.test(raw) && /[\d/]/.test(before));
  return /[\p{L}\p{N})\]/\\.%]/u.test(before) || /[\dA-Za-z]/.test(after);
}

class KeepingTokenizer extends Tokenizer {
  /** Whether a link definition is used. One that is not stays a paragraph. */
  isUsed: (definition: Tokens.Def) => boolean = () => true;

  override emStrong(source: string, masked: string, before = ""): Tokens.Em | Tokens.Strong | undefined {
    const token = super.emStrong(source, masked, before);
    return token && !isLiteral(before, token.raw, source.charAt(token.raw.length)) ? token : undefined;
  }

  override def(source: string): Tokens.Def | undefined {
    const token = super.def(source);
    const isFootnote = token?.tag.startsWith("^");
    return token && !isFootnote && !this.lexer.tokens.links[token.tag] && this.isUsed(token) ? token : undefined;
  }

  override table(source: string): Tokens.Table | undefined {
    const token = super.table(source);
    const cellsOf = (row: string): string[] => row.replace(/\\./g, "x").trim().replace(/^\|/, "").split("|");
    const wide = token?.raw.split("\n").find((row) => cellsOf(row).slice(token.header.length).join("").trim());
    if (!wide) return token;
    throw new Refusal(
      "bad_arguments",
      `would lose a cell: the row "${clip(wide.trim(), 80)}" has more than its header's ${token?.header.length}. Add a heading, or write a bar within a cell as \\|.`,
    );
  }
}

/** A line break stays one, as a letter's address needs. */
export function markdownTokens(markdown: string): Token[] {
  const tokenizer = new KeepingTokenizer();
  const lex = (): ReturnType<Lexer["lex"]> =>
    new Lexer({ gfm: true, breaks: true, tokenizer }).lex(markdown.replace(/^\uFEFF/, ""));
  const tokens = lex();
  if (Object.keys(tokens.links).length === 0) return tokens;
  const used = new Set<string>();
  walkTokens(tokens, (token) => {
    const label = token.type === "link" ? /\[([^\]]+)\](\[\])?$/.exec(token.raw)?.[1] : undefined;
    if (label) used.add(label.trim().replace(/\s+/g, " ").toLowerCase());
  });
  tokenizer.isUsed = ({ tag }) => used.has(tag.toLowerCase());
  return lex();
}
