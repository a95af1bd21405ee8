import { decodeHTMLStrict } from "entities/decode";
import type { MarkedToken, Token, Tokens } from "marked";
import { Refusal } from "../parser/protocol.ts";
import {
  A4_PAGE,
  border,
  INDENT,
  isCountable,
  LIST_LEVELS,
  type List,
  numbering,
  SETTINGS,
  STYLES,
  TEXT_WIDTH,
  WORD,
} from "./docx-styles.ts";
import { isLiteral, markdownTokens } from "./markdown-tokens.ts";
import { officeZip, RELATIONSHIPS, xml } from "./office-zip.ts";

const MOST_COLUMNS = 63;
// Markdown does not end bold after punctuation unless a space follows, and Chinese has no spaces.
const MISSED_BOLD = /\*\*([^*\s](?:[^*\n]*[^*\s])?)\*\*/;

interface Look {
  style?: string;
  b?: boolean;
  i?: boolean;
  strike?: boolean;
}

/** Where a block is. `mark` is a list item's bullet or number, until a paragraph has taken it. */
interface BlockContext {
  style?: string;
  depth: number;
  mark?: string;
}

/** What the text refers to, gathered on the way. */
interface Gathered {
  links: string[];
  lists: List[];
}

function run(text: string, { style, ...flags }: Look): string {
  const on = (["b", "i", "strike"] as const).map((flag) => (flags[flag] ? `<w:${flag}/>` : ""));
  const look = (style ? `<w:rStyle w:val="${style}"/>` : "") + on.join("");
  const pieces = text.split(/([\n\t])/).map((piece) => {
    if (piece === "\n") return "<w:br/>";
    return piece === "\t" ? "<w:tab/>" : piece && `<w:t xml:space="preserve">${xml(piece)}</w:t>`;
  });
  return text && `<w:r>${look && `<w:rPr>${look}</w:rPr>`}${pieces.join("")}</w:r>`;
}

function link({ href, title, tokens }: Tokens.Link, look: Look, gathered: Gathered): string {
  const about = title ? run(` (${title})`, look) : "";
  const url = URL.parse(href);
  // Word calls a file damaged over an address that it cannot parse.
  if (!url || !/^(https?|mailto):$/.test(url.protocol))
    return inline(tokens, look, gathered) + (/^(#|$)/.test(href) ? "" : run(` (${href})`, look)) + about;
  const id = gathered.links.push(url.href.replaceAll(" ", "%20")) - 1;
  const linked = { ...look, style: "Hyperlink" };
  return `<w:hyperlink r:id="link${id}">${inline(tokens, linked, gathered) || run(href, linked)}</w:hyperlink>${about}`;
}

function inline(tokens: Token[], look: Look, gathered: Gathered): string {
  function one(token: MarkedToken): string {
    switch (token.type) {
      case "strong":
        return inline(token.tokens, { ...look, b: true }, gathered);
      case "em":
        return inline(token.tokens, { ...look, i: true }, gathered);
      case "del":
        // One tilde is a range, as in 3~5.
        if (token.raw.startsWith("~~")) return inline(token.tokens, { ...look, strike: true }, gathered);
        return run("~", look) + inline(token.tokens, look, gathered) + run("~", look);
      case "codespan":
        return run(token.text, { ...look, style: "InlineCode" });
      case "link":
        return link(token, look, gathered);
      case "br":
        return run("\n", look);
      case "checkbox":
        return "";
      case "escape":
        return run(token.text, look);
      case "text":
        return token.text
          .split(MISSED_BOLD)
          .map((piece, index, all) => {
            if (index % 2 === 0) return run(decodeHTMLStrict(piece), look);
            const isBold = !isLiteral(all[index - 1]?.at(-1) ?? "", `**${piece}**`, all[index + 1]?.[0] ?? "");
            return run(decodeHTMLStrict(isBold ? piece : `**${piece}**`), isBold ? { ...look, b: true } : look);
          })
          .join("");
      default:
        return run(token.raw.replace(/<br ?\/?>/gi, "\n"), look);
    }
  }
  return (tokens as MarkedToken[]).map(one).join("");
}

function paragraph(runs: string, place: BlockContext, style = place.style, more = ""): string {
  const { mark = "", depth } = place;
  const indent = !mark && depth > 0 ? `<w:ind w:left="${INDENT * depth}"/>` : "";
  place.mark = undefined;
  const layout = (style ? `<w:pStyle w:val="${style}"/>` : "") + mark + more + indent;
  return `<w:p>${layout && `<w:pPr>${layout}</w:pPr>`}${runs}</w:p>`;
}

function table({ header, rows }: Tokens.Table, gathered: Gathered): string {
  if (header.length > MOST_COLUMNS)
    throw new Refusal(
      "bad_arguments",
      `would have a table of over ${MOST_COLUMNS} columns, Word's most. Write an xlsx.`,
    );
  const cell = ({ tokens, align, header: b }: Tokens.TableCell): string => {
    const side = align ? `<w:jc w:val="${align}"/>` : "";
    return `<w:tc>${paragraph(inline(tokens, { b }, gathered), { depth: 0 }, "TableText", side)}</w:tc>`;
  };
  return [
    '<w:tbl><w:tblPr><w:tblStyle w:val="TableGrid"/><w:tblW w:w="5000" w:type="pct"/></w:tblPr>',
    `<w:tblGrid>${`<w:gridCol w:w="${Math.floor(TEXT_WIDTH / header.length)}"/>`.repeat(header.length)}</w:tblGrid>`,
    `<w:tr><w:trPr><w:tblHeader/></w:trPr>${header.map(cell).join("")}</w:tr>`,
    ...rows.map((row) => `<w:tr>${row.map(cell).join("")}</w:tr>`),
    // Word joins two tables that touch, and needs a paragraph after the last.
    '</w:tbl><w:p><w:pPr><w:spacing w:after="0" w:line="160" w:lineRule="exact"/></w:pPr></w:p>',
  ].join("");
}

function list({ items }: Tokens.List, { depth }: BlockContext, gathered: Gathered): string {
  const level = Math.min(depth, LIST_LEVELS - 1);
  let id = 0;
  let expected: string | undefined;
  return items
    .map(({ raw, tokens, task, checked }) => {
      // Each item keeps the number that was written. Where that is not the next, Word is told to start anew.
      const [, digits = "", ending = ""] = /^\s*(\d+)([.)])/.exec(raw) ?? [];
      if (digits !== expected || (digits && !isCountable(digits)))
        id = gathered.lists.push({ level, first: digits ? { digits, ending } : undefined });
      expected = digits && `${Number(digits) + 1}`.padStart(digits.length, "0");
      const mark = `<w:numPr><w:ilvl w:val="${level}"/><w:numId w:val="${id}"/></w:numPr>`;
      const place = { style: "ListParagraph", depth: level + 1, mark };
      const content = tokens.filter(({ type }) => type !== "checkbox");
      const [first] = content as MarkedToken[];
      const text = checked ? "☑ " : "☐ ";
      const startsWithText = first?.type === "text" || first?.type === "paragraph";
      if (task && startsWithText) first.tokens?.unshift({ type: "text", raw: text, text });
      return (startsWithText ? "" : paragraph("", place)) + blocks(content, place, gathered);
    })
    .join("");
}

function blocks(tokens: Token[], place: BlockContext, gathered: Gathered): string {
  function one(token: MarkedToken): string {
    switch (token.type) {
      case "space":
      case "def":
        return "";
      case "heading":
        return paragraph(inline(token.tokens, {}, gathered), place, `Heading${token.depth}`);
      case "paragraph":
      case "text":
        return paragraph(inline(token.tokens ?? [token], {}, gathered), place);
      case "code":
        return paragraph(run(token.text, {}), place, "Code");
      case "blockquote":
        return blocks(token.tokens, { ...place, style: "Quote" }, gathered);
      case "list":
        return list(token, place, gathered);
      case "table":
        return table(token, gathered);
      case "hr":
        return paragraph("", place, place.style, `<w:pBdr>${border("bottom")}</w:pBdr>`);
      default:
        return paragraph(inline([{ ...token, raw: token.raw.trimEnd() }], {}, gathered), place);
    }
  }
  return (tokens as MarkedToken[]).map(one).join("");
}

/** The parser's job, since some Markdown takes very long. */
export async function writeDocx(markdown: string): Promise<Uint8Array> {
  const gathered: Gathered = { links: [], lists: [] };
  let body: string;
  try {
    body = blocks(markdownTokens(markdown), { depth: 0 }, gathered);
  } catch (error) {
    throw error instanceof RangeError ? new Refusal("bad_arguments", "would be nested too deeply. Flatten it.") : error;
  }
  const content = `<w:document ${WORD} xmlns:r="${RELATIONSHIPS}"><w:body>${body || "<w:p/>"}${A4_PAGE}</w:body></w:document>`;
  return officeZip({
    folder: "word",
    family: "wordprocessingml",
    main: { name: "document.xml", kind: "document.main", content },
    parts: Object.entries({ styles: STYLES, numbering: numbering(gathered.lists), settings: SETTINGS }).map(
      ([kind, part]) => ({ name: `${kind}.xml`, kind, content: part }),
    ),
    links: gathered.links,
  });
}
