import { Marked, type Token, type Tokens } from "marked";

// A notification shows less than this.
const LONGEST = 4000;

function wordsOf(token: Token): string {
  const all = (tokens: Token[] = []): string => tokens.map(wordsOf).join("");
  if (token.type === "list") return token.items.map((item: Tokens.ListItem) => ` • ${all(item.tokens)} `).join("");
  if (token.type === "table") {
    const rows: Tokens.TableCell[][] = [token.header, ...token.rows];
    return ` ${rows.map((cells) => cells.map((cell) => all(cell.tokens)).join(", ")).join("; ")} `;
  }
  if (token.type === "html" || token.type === "def") return " ";
  // "3~5, 7~10" is two ranges, and what was struck out must not read as said.
  if (token.type === "del") return token.raw;
  // Markdown leaves bold open where it ends in punctuation and no space follows, as is usual in Chinese.
  if (token.type === "text" && !token.tokens) return token.text.replace(/\*\*(\S[^*]*)\*\*/g, "$1");
  const words = "tokens" in token && token.tokens ? all(token.tokens) : "text" in token ? token.text : " ";
  return ["heading", "paragraph", "code"].includes(token.type) ? `${words} ` : words;
}

/** A reply's words on one line, without its Markdown. */
export function plainText(markdown: string): string {
  return new Marked().lexer(markdown.slice(0, LONGEST)).map(wordsOf).join("").replace(/\s+/g, " ").trim();
}
