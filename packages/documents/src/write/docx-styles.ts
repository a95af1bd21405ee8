// Word insists on the order of the elements in each of these.
import { OFFICE } from "./office-zip.ts";

export const WORD = `xmlns:w="${OFFICE}/wordprocessingml/2006/main"`;

/** In twentieths of a point, as are all lengths here. */
export const INDENT = 420;
export const TEXT_WIDTH = 9026;
export const A4_PAGE =
  '<w:sectPr><w:pgSz w:w="11906" w:h="16838"/><w:pgMar w:top="1440" w:right="1440" w:bottom="1440" w:left="1440" w:header="720" w:footer="720" w:gutter="0"/></w:sectPr>';

export const LIST_LEVELS = 9;

export const border = (side: string, size = 4, space = 0): string =>
  `<w:${side} w:val="single" w:sz="${size}" w:space="${space}" w:color="A6A6A6"/>`;

const MONOSPACE = '<w:rFonts w:ascii="Consolas" w:hAnsi="Consolas" w:cs="Consolas"/><w:sz w:val="20"/>';

const paragraph = (id: string, name: string, layout: string, look = ""): string =>
  `<w:style w:type="paragraph" w:styleId="${id}"><w:name w:val="${name}"/><w:basedOn w:val="Normal"/><w:qFormat/><w:pPr>${layout}</w:pPr><w:rPr>${look}</w:rPr></w:style>`;

const character = (id: string, name: string, look: string): string =>
  `<w:style w:type="character" w:styleId="${id}"><w:name w:val="${name}"/><w:rPr>${look}</w:rPr></w:style>`;

const headings = [36, 30, 26, 24, 22, 22].map((size, level) =>
  paragraph(
    `Heading${level + 1}`,
    `heading ${level + 1}`,
    `<w:keepNext/><w:spacing w:before="280" w:after="120"/><w:outlineLvl w:val="${level}"/>`,
    `<w:b/><w:sz w:val="${size}"/>`,
  ),
);

export const STYLES = [
  `<w:styles ${WORD}><w:docDefaults><w:rPrDefault><w:rPr>`,
  '<w:rFonts w:ascii="Calibri" w:hAnsi="Calibri" w:eastAsia="SimSun" w:cs="Arial"/><w:sz w:val="22"/><w:lang w:eastAsia="zh-CN"/>',
  '</w:rPr></w:rPrDefault><w:pPrDefault><w:pPr><w:spacing w:after="140" w:line="276" w:lineRule="auto"/></w:pPr></w:pPrDefault></w:docDefaults>',
  '<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/></w:style>',
  ...headings,
  paragraph("ListParagraph", "List Paragraph", "<w:contextualSpacing/>"),
  paragraph("TableText", "Table Text", '<w:spacing w:before="40" w:after="40"/>'),
  paragraph("Quote", "Quote", `<w:pBdr>${border("left", 18, 8)}</w:pBdr><w:ind w:left="${INDENT}"/>`),
  paragraph("Code", "HTML Preformatted", '<w:shd w:val="clear" w:color="auto" w:fill="F2F2F2"/>', MONOSPACE),
  character("InlineCode", "HTML Code", MONOSPACE),
  character("Hyperlink", "Hyperlink", '<w:color w:val="0563C1"/><w:u w:val="single"/>'),
  '<w:style w:type="table" w:styleId="TableGrid"><w:name w:val="Table Grid"/><w:tblPr><w:tblBorders>',
  ...["top", "left", "bottom", "right", "insideH", "insideV"].map((side) => border(side)),
  '</w:tblBorders><w:tblCellMar><w:left w:w="108" w:type="dxa"/><w:right w:w="108" w:type="dxa"/></w:tblCellMar></w:tblPr></w:style></w:styles>',
].join("");

/** Without that, Word opens it in its compatibility mode. */
export const SETTINGS = `<w:settings ${WORD}><w:compat><w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat></w:settings>`;

export interface List {
  level: number;
  /** Its first number, as it was written. A list of bullets has none. */
  first?: { digits: string; ending: string };
}

/** Word counts up to 32,767, and pads to two digits. Any other number is written out. */
export const isCountable = (digits: string): boolean => Number(digits) <= 32_767 && !/^0\d\d/.test(digits);

/** Each list is numbered by its place among `lists`, from 1, and counts by itself. */
export function numbering(lists: List[]): string {
  const rule = (level: number, format: string, mark: string, start = 1): string =>
    `<w:lvl w:ilvl="${level}"><w:start w:val="${start}"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${mark}"/><w:lvlJc w:val="left"/><w:pPr><w:ind w:left="${INDENT * (level + 1)}" w:hanging="${INDENT}"/></w:pPr></w:lvl>`;
  const kinds = ["bullet", "decimal"].map((format, id) => {
    const levels = Array.from({ length: LIST_LEVELS }, (_, level) => rule(level, format, id ? `%${level + 1}.` : "•"));
    return `<w:abstractNum w:abstractNumId="${id}">${levels.join("")}</w:abstractNum>`;
  });
  function restart(level: number, { digits, ending }: NonNullable<List["first"]>): string {
    const isCounted = isCountable(digits);
    const start = isCounted ? Number(digits) : 1;
    const format = /^0\d/.test(digits) ? "decimalZero" : "decimal";
    const own = rule(level, format, (isCounted ? `%${level + 1}` : digits) + ending, start);
    return `<w:lvlOverride w:ilvl="${level}"><w:startOverride w:val="${start}"/>${own}</w:lvlOverride>`;
  }
  const uses = lists.map(
    ({ level, first }, index) =>
      `<w:num w:numId="${index + 1}"><w:abstractNumId w:val="${first ? 1 : 0}"/>${first ? restart(level, first) : ""}</w:num>`,
  );
  return `<w:numbering ${WORD}>${kinds.join("")}${uses.join("")}</w:numbering>`;
}
