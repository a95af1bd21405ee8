// What Word, Excel and PowerPoint share: the text of shapes, diagrams and charts.
import {
  blending,
  bullet,
  inFont,
  joinBlocks,
  joinRuns,
  link,
  listItem,
  listNumber,
  type Marks,
  type TextRun,
} from "@lyra/platform/markdown";
import { ommlText } from "./omml.ts";
import type { Package, Relation } from "./package.ts";
import { type Backdrop, highlightOf, textColour } from "./slide-colours.ts";
import { child, childrenOf, countOf, type Element, findAll, textOf } from "./tree.ts";

// In thousandths of a percent of the font's height. Text is moved by less only to line it up.
const LEAST_SHIFT = 8000;

/** Office writes a character that XML cannot hold as `_x000D_`. */
export const unescaped = (text: string): string =>
  text.includes("_x")
    ? text.replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
    : text;

/** Office saves what is new twice, for new programs and for old. This is the first form that holds text. */
export function chosenForm(alternatives: Element): Element | undefined {
  const forms = childrenOf(alternatives);
  return forms.find((form) => findAll(form, "t").length > 0) ?? forms[0];
}

/** What a run's properties say, over those of its level in the shape. */
function runOf(run: Element, usual: Element | undefined, backdrop?: Backdrop): TextRun {
  const own = childrenOf(run, "rPr").at(-1);
  const { baseline, strike = "noStrike" } = { ...usual?.attributes, ...own?.attributes };
  const font = (kind: string): string | undefined => (child(own, kind) ?? child(usual, kind))?.attributes.typeface;
  const height = Number.parseFloat(baseline ?? "0") * (baseline?.endsWith("%") ? 1000 : 1);
  const shift: Marks["shift"] = height >= LEAST_SHIFT ? "raised" : height <= -LEAST_SHIFT ? "lowered" : undefined;
  const text = unescaped(textOf(child(run, "t"))).replace(/[\uf020-\uf0ff]/g, (sign) => inFont(sign, font("sym")));
  // A link has the theme's colour for links.
  const colour =
    backdrop && !child(own, "hlinkClick") && (textColour(own, backdrop.scheme) ?? textColour(usual, backdrop.scheme));
  const unseen = colour ? blending(colour, highlightOf(own, backdrop.scheme) ?? backdrop.ground) : undefined;
  return { text: inFont(text, font("latin")), shift, struck: strike !== "noStrike", ...unseen };
}

function runs(
  parent: Element,
  usual: Element | undefined,
  relations?: Map<string, Relation>,
  backdrop?: Backdrop,
): TextRun[] {
  return childrenOf(parent).flatMap((each) => {
    if (each.name === "br") return { text: "\n" };
    if (each.name.startsWith("oMath")) return { text: ommlText(each, (run) => joinRuns([runOf(run, undefined)])) };
    if (each.name === "AlternateContent") return runs(chosenForm(each) ?? each, usual, relations, backdrop);
    if (!child(each, "t")) return runs(each, usual, relations, backdrop);
    const run = runOf(each, usual, backdrop);
    return {
      ...run,
      text: link(run.text, relations?.get(child(each, "rPr", "hlinkClick")?.attributes.id ?? "")?.target),
    };
  });
}

/** A scheme's name is that of its numbers, and then of what surrounds them: `romanLcParenR` gives `iv)`. */
function numberText(count: number, scheme = "arabicPeriod"): string {
  const [, format, ending = ""] = /^(.*?)(ParenBoth|ParenR|Period|Plain|Minus)?$/.exec(scheme) ?? [];
  return `${ending === "ParenBoth" ? "(" : ""}${listNumber(count, format)}${ending.startsWith("Paren") ? ")" : ending === "Period" ? "." : ""}`;
}

/**
 * The paragraphs of a shape. `isList` says that they have bullets unless they say otherwise, and `inherited` are the
 * styles of levels that the shape takes from its slide's layout, the nearest first.
 */
export function paragraphs(
  body?: Element,
  relations?: Map<string, Relation>,
  isList = false,
  inherited: (Element | undefined)[] = [],
  backdrop?: Backdrop,
): string[] {
  const counts: ({ scheme: string; count: number } | undefined)[] = [];
  return findAll(body, "p").flatMap((paragraph) => {
    const own = child(paragraph, "pPr");
    const level = countOf(`${Number(own?.attributes.lvl ?? 0) + 1}`, 9) - 1;
    const levels = [child(body, "lstStyle"), ...inherited].map((each) => child(each, `lvl${level + 1}pPr`));
    const text = joinRuns(
      runs(paragraph, levels.map((each) => child(each, "defRPr")).find(Boolean), relations, backdrop),
    ).trim();
    if (!text) return [];
    const styles = [own, ...levels].flatMap((each) => childrenOf(each));
    const mark = styles.find(({ name }) => /^bu(AutoNum|Char|Blip|None)$/.test(name));
    const { type, startAt, char } = mark?.attributes ?? {};
    const scheme = `${type} ${startAt ?? 1}`;
    const last = counts[level];
    const count = last?.scheme === scheme ? last.count + 1 : countOf(startAt, 32_767);
    counts.length = level;
    if (mark?.name !== "buAutoNum") {
      const font = styles.find(({ name }) => name === "buFont")?.attributes.typeface;
      return (mark ? mark.name !== "buNone" : isList) ? listItem(level, bullet(char, font), text) : text;
    }
    counts[level] = { scheme, count };
    return listItem(level, numberText(count, type), text);
  });
}

/** The text of the charts and diagrams that a part refers to, by their ids. */
export async function figures(
  zip: Package,
  relations: Map<string, Relation>,
  { chartData = true } = {},
): Promise<Map<string, string>> {
  const found = new Map<string, string>();
  for (const [id, { type, target }] of relations) {
    if (type === "chart") found.set(id, await (await import("./chart.ts")).chartText(await zip.xml(target), chartData));
    if (type === "diagramData") found.set(id, joinBlocks(paragraphs(await zip.xml(target), undefined, true)));
  }
  return found;
}

/** Which of `figures` an element stands for. */
export const figureId = ({ name, attributes }: Element): string =>
  (name === "chart" ? attributes[":id"] : name === "relIds" ? attributes[":dm"] : undefined) ?? "";
