import type { ComponentChildren, VNode } from "preact";
import { t } from "../text/translate.ts";
import { visible } from "../ui/code.tsx";
import { Link } from "../ui/markdown.tsx";
import type { Block, Table, TableRow } from "./document-blocks.ts";

const MARKED = /(~~[^~\s](?:[^~\n]*[^~\s])?~~|\[[^[\]\n]+\]\((?:https?:\/\/|mailto:)[^\s()]+\))/;
const MERGED = /^\[merged [↑←]\] */;
const NUMBER = /^[-−+(]?\p{Sc}? ?\d[\d.,\s]*(%|\p{Sc}|\))?$/u;
const LONG_CELL = 24;
const FOLDED_CELL = 80;

const marks = (text: string): VNode => <span class="marks">{text}</span>;

/**
 * Struck-out words and links are the only marks that the readers put within a line. The same characters may be what
 * was typed, so they stay.
 */
function inline(text: string): ComponentChildren {
  return visible(text)
    .split(MARKED)
    .map((part, index) => {
      if (index % 2 === 0) return part;
      if (part.startsWith("~")) return [marks("~~"), <del key={index}>{part.slice(2, -2)}</del>, marks("~~")];
      const middle = part.indexOf("](");
      const link = (
        <Link key={index} to={part.slice(middle + 2, -1)}>
          {part.slice(1, middle)}
        </Link>
      );
      return [marks("["), link, marks(part.slice(middle))];
    });
}

/** A long note, which is mostly off the screen, would make its row fill the screen. It opens while it has the focus. */
function FoldedCell({ text }: { text: string }): VNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to open it.
    <div class="folded-cell" tabIndex={0}>
      {inline(text)}
    </div>
  );
}

function TableView({ table: { rows, header }, numbered }: { table: Table; numbered: boolean }): VNode {
  const all = header && !rows.includes(header) ? [header, ...rows] : rows;
  const width = all.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  function line(row: TableRow): VNode {
    const cells = Array.from({ length: Math.max(row.cells.length, Math.min(width, 64)) }, (_, at) => {
      const text = row.cells[at]?.replace(MERGED, "") ?? "";
      const Cell = row === header && text ? "th" : "td";
      const look = NUMBER.test(text) ? "right" : text.length > LONG_CELL ? "long" : undefined;
      return (
        <Cell key={at} class={look} scope={Cell === "th" ? "col" : undefined}>
          {numbered && text.length > FOLDED_CELL ? <FoldedCell text={text} /> : inline(text)}
        </Cell>
      );
    });
    return (
      <tr key={row.number} class={row === header ? "header" : undefined}>
        {numbered && <td class="number">{row.hidden ? t("{} (hidden)", row.number) : row.number}</td>}
        {cells}
      </tr>
    );
  }
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it.
    <div class="grid" tabIndex={0}>
      <table>
        <tbody>{all.map(line)}</tbody>
      </table>
    </div>
  );
}

function Heading({ marks: level, text }: { marks: string; text: string }): VNode {
  const page = level === "##" && /^Page (\d+)$/.exec(text)?.[1];
  if (page) return <h2 class="page-number">{t("Page {}", page)}</h2>;
  // A paragraph such as "# of guests" cannot be told from a heading, so the marks stay.
  return (
    <h2>
      {marks(level)} {inline(text)}
    </h2>
  );
}

/** A document's text as it was written. The rows of a sheet have their numbers. */
export function DocumentText({ blocks, isSheet = false }: { blocks: Block[]; isSheet?: boolean }): VNode {
  return (
    <div class={isSheet ? "document workbook" : "document"}>
      {blocks.map((block, index) => {
        if (block.kind === "table") return <TableView key={index} table={block} numbered={isSheet} />;
        return block.kind === "heading" ? <Heading key={index} {...block} /> : <p key={index}>{inline(block.text)}</p>;
      })}
    </div>
  );
}
