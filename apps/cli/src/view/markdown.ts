import { lexMarkdown } from "@lyra/runtime/internal/markdown";
import { decodeHTMLStrict } from "entities/decode";
import type { MarkedToken, Token, Tokens } from "marked";
import { hangingIndent, hardWrap, visible, widthOf, wrap } from "../terminal/layout.ts";
import { paint } from "../terminal/paint.ts";

// Deeper lists and quotes would leave no room for their text.
const NARROWEST = 8;

/** The blocks of `source`, which may come from anyone: control characters are made visible first. */
export function parseMarkdown(source: string): MarkedToken[] {
  const raw = visible(source);
  try {
    return lexMarkdown(raw);
  } catch {
    // Thousands of nested quotes or lists overflow the lexer's stack.
    return [{ type: "text", raw, text: raw }];
  }
}

export function renderMarkdown(blocks: Token[], width: number): string[] {
  return (blocks as MarkedToken[]).flatMap((block) =>
    width < NARROWEST ? hardWrap(block.raw, NARROWEST) : rows(block, width),
  );
}

function rows(block: MarkedToken, width: number): string[] {
  switch (block.type) {
    case "space":
      return [""];
    case "heading":
      return wrap(paint(block.depth < 3 ? ["bold", "magenta"] : "bold", inline(block.tokens)), width);
    case "paragraph":
    case "text":
      return wrap(block.tokens ? inline(block.tokens) : block.text, width);
    case "code":
      return block.text
        .replace(/\n$/, "")
        .split("\n")
        .flatMap((line) =>
          hardWrap(line, width - 2).map((row, index) => (index ? paint("dim", "↪ ") : "  ") + paint("cyan", row)),
        );
    case "blockquote":
      return renderMarkdown(block.tokens, width - 2).map((row) => paint("dim", "▎ ") + row);
    case "list":
      return block.items.flatMap((item, index) =>
        itemRows(item, block.ordered ? `${Number(block.start) + index}. ` : "• ", width),
      );
    case "table":
      return tableRows(block, width);
    case "hr":
      return [paint("dim", "─".repeat(Math.min(width, 40)))];
    default:
      return wrap(block.raw.trimEnd(), width);
  }
}

function itemRows(item: Tokens.ListItem, bullet: string, width: number): string[] {
  const head = item.task ? `${bullet}[${item.checked ? "x" : " "}] ` : bullet;
  const body = renderMarkdown(
    item.tokens.filter(({ type }) => type !== "checkbox"),
    width - head.length,
  );
  return body.map((row, index) => ((index ? " ".repeat(head.length) : head) + row).trimEnd());
}

/** A grid where it fits. On a narrow screen, each row becomes a few lines of "heading: value". */
function tableRows({ header, rows }: Tokens.Table, width: number): string[] {
  const headings = header.map((cell) => inline(cell.tokens));
  const body = rows.map((row) => row.map((cell) => inline(cell.tokens)));
  const grid = [headings.map((text) => paint("bold", text)), ...body];
  const widths = header.map((_, column) => Math.max(...grid.map((row) => widthOf(row[column] ?? ""))));
  if (widths.reduce((sum, each) => sum + each + 2, -2) > width || grid.flat().some((text) => text.includes("\n"))) {
    const line = (text: string, column: number): string[] =>
      hangingIndent(column ? "  " : "• ", `${paint("dim", `${headings[column]}:`)} ${text}`, width);
    return body.flatMap((row) => row.flatMap(line));
  }
  grid.splice(
    1,
    0,
    widths.map((each) => paint("dim", "─".repeat(each))),
  );
  const padded = (text: string, column: number): string => text + " ".repeat((widths[column] ?? 0) - widthOf(text));
  return grid.map((row) => row.map(padded).join("  ").trimEnd());
}

function inline(tokens: Token[]): string {
  return (tokens as MarkedToken[]).map(span).join("");
}

function span(token: MarkedToken): string {
  switch (token.type) {
    case "strong":
      return paint("bold", inline(token.tokens));
    case "em":
      return paint("italic", inline(token.tokens));
    case "del":
      return paint("strikethrough", inline(token.tokens));
    case "codespan":
      return paint("cyan", token.text);
    case "link":
    case "image": {
      // The address is always shown, so that a link cannot pass for another.
      const address = paint("underline", visible(token.href));
      return token.text === token.href || token.raw === token.text ? address : `${inline(token.tokens)} (${address})`;
    }
    case "br":
      return "\n";
    case "checkbox":
      return "";
    case "escape":
      return token.text;
    case "text":
      // An entity can name a control character too.
      return visible(decodeHTMLStrict(token.raw));
    default:
      return token.raw;
  }
}
