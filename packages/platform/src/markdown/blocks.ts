// A table is padded to its widest row only up to here, since one stray cell can lie 16,000 columns out.
const WIDEST_PADDING = 64;

/** What stands in the further cells that a merged one covers. Its value is not repeated, since it would count twice. */
export const MERGED_ABOVE = "[merged ↑]";
export const MERGED_LEFT = "[merged ←]";

export const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();

export const heading = (level: number, text: string): string =>
  `${"#".repeat(Math.min(Math.max(level, 1), 6))} ${oneLine(text)}`;

export const listItem = (depth: number, marker: string, text: string): string =>
  `${"  ".repeat(Math.min(Math.max(depth, 0), 9))}${marker} ${text}`;

export function pictureMark(description = "", number = ""): string {
  const words = oneLine(description);
  return `[Picture${number && ` ${number}`}${words && `: ${words}`}]`;
}

export function link(text: string, target = ""): string {
  const label = text.trim();
  const bare = (address: string): string => address.replace(/^(https?:\/\/|mailto:|tel:)|\/$/gi, "");
  if (!label || !/^(https?|ftp|file|mailto|tel):/i.test(target) || bare(target) === bare(label)) return text;
  return text.replace(
    label,
    () =>
      `[${label}](${target.replace(/[\s()]/g, (odd) => (odd === "(" || odd === ")" ? escape(odd) : encodeURI(odd)))})`,
  );
}

function cell(text = ""): string {
  if (!/[|\n\r<]/.test(text)) return text.trim();
  const lines = text.split(/[\r\n]+/).map((line) => line.trim().replace(/\||<br>/g, "\\$&"));
  // A space keeps a line's last backslash from escaping the break.
  return lines.filter(Boolean).join("\n").replaceAll("\\\n", "\\ \n").replaceAll("\n", "<br>");
}

/** A cell of `tableRow` as its text was. */
export const unescapedCell = (written: string): string =>
  written.replace(/\\(\||<br>)| ?<br>/g, (_, literal) => literal ?? "\n");

/** A row may have holes. */
export function tableRow(cells: string[], width: number): string {
  let row = "|";
  const count = Math.max(cells.length, Math.min(width, WIDEST_PADDING));
  for (let column = 0; column < count; column++) row += ` ${cell(cells[column])} |`;
  return row;
}

export const widthOf = (rows: string[][]): number => rows.reduce((most, row) => Math.max(most, row.length), 0);

/** Markdown has no table within a table, so an inner one becomes lines. */
export function table(rows: string[][], { inner = false } = {}): string {
  const filled = rows.filter((row) => row.some((text) => text.trim()));
  if (inner) return filled.map((row) => row.map(oneLine).join("; ")).join("\n");
  const width = widthOf(filled);
  const lines = filled.map((row) => tableRow(row, width));
  if (filled[0])
    lines.splice(1, 0, tableRow(Array(Math.max(filled[0].length, Math.min(width, WIDEST_PADDING))).fill("---"), 0));
  return lines.join("\n");
}

const ITEM = /^ *(-|\d+[.)]) /;

/** Gives each block with what must come before it: a blank line, but none between the items of a list. */
export function spacer(): (block: string) => string {
  let last: string | undefined;
  return (block) => {
    if (!block.trim()) return "";
    const gap = last === undefined ? "" : ITEM.test(last) && ITEM.test(block) ? "\n" : "\n\n";
    last = block;
    return gap + block;
  };
}

export const joinBlocks = (blocks: string[]): string => blocks.map(spacer()).join("");
