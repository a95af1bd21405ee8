import {
  heading,
  joinBlocks,
  MERGED_ABOVE,
  MERGED_LEFT,
  marked,
  oneLine,
  table,
  UNKNOWN_COLOUR,
} from "@lyra/platform/markdown";
import { chosenForm, figureId, figures, paragraphs } from "./drawing.ts";
import { type Package, type Relation, targetsOf } from "./package.ts";
import { chosenPages, type Parts, type Reading } from "./part.ts";
import { fillOf, groundFinder, type Scheme, schemeOf } from "./slide-colours.ts";
import { child, childrenOf, type Element, findAll, textOf } from "./tree.ts";

const placeholder = (shape: Element): string | undefined => {
  const mark = child(shape, "nvSpPr", "nvPr", "ph");
  return mark && (mark.attributes.type ?? "body");
};

const isTitle = (shape: Element): boolean => /^(title|ctrTitle)$/.test(placeholder(shape) ?? "");

/** What a slide's shapes refer to. */
interface Slide {
  relations: Map<string, Relation>;
  figures: Map<string, string>;
  /** The shapes of its layout, whose placeholders say how their text is numbered. */
  layout: Element[];
  /** What its master says of each level of body text. */
  bodyStyle?: Element;
  scheme: Scheme;
  ground(shape: Element, model?: Element): string | undefined;
  picture(id: string, description?: string): string;
}

function cellText(cell: Element, { relations, scheme }: Slide): string {
  const isOn = (name: string): boolean => /^(1|true)$/.test(cell.attributes[name] ?? "");
  // The table's style may fill a cell that states no fill.
  const ground = fillOf(child(cell, "tcPr"), scheme) ?? UNKNOWN_COLOUR;
  const text = paragraphs(child(cell, "txBody"), relations, false, [], { scheme, ground }).join("\n");
  if (!isOn("vMerge") && !isOn("hMerge")) return text;
  return (isOn("vMerge") ? MERGED_ABOVE : MERGED_LEFT) + marked(text, { hidden: true });
}

function shapeText(shape: Element, slide: Slide): string[] {
  const index = (each: Element): string | undefined => child(each, "nvSpPr", "nvPr", "ph")?.attributes.idx;
  const model = index(shape) ? slide.layout.find((each) => index(each) === index(shape)) : undefined;
  const isList = /^(body|obj)$/.test(placeholder(shape) ?? "");
  const inherited = [child(model, "txBody", "lstStyle"), isList ? slide.bodyStyle : undefined];
  const backdrop = { scheme: slide.scheme, ground: slide.ground(shape, model) };
  const lines = paragraphs(child(shape, "txBody"), slide.relations, isList, inherited, backdrop);
  return isTitle(shape) && lines.length > 0 ? [heading(3, lines.join(" "))] : lines;
}

/** The text of shapes, at any depth of groups. */
function shapes(parent: Element | undefined, slide: Slide, description?: string): string[] {
  const titlesFirst = childrenOf(parent).sort((a, b) => Number(isTitle(b)) - Number(isTitle(a)));
  return titlesFirst.flatMap((each) => {
    const { name, attributes } = each;
    if (name === "AlternateContent") return shapes(chosenForm(each), slide, description);
    if (name === "tbl")
      return table(childrenOf(each, "tr").map((row) => childrenOf(row, "tc").map((cell) => cellText(cell, slide))));
    if (name === "blip") return slide.picture(attributes.embed ?? attributes.link ?? "", description);
    if (name === "videoFile") return "[Video]";
    if (name === "audioFile" || name === "wavAudioFile") return "[Audio]";
    if (name === "oleObj")
      return [`[Object: ${oneLine(attributes.progId ?? attributes.name ?? "")}]`, ...shapes(each, slide)];
    if (figureId(each)) return slide.figures.get(figureId(each)) ?? "[Chart]";
    const about = name === "spTree" ? undefined : child(childrenOf(each)[0], "cNvPr")?.attributes;
    const own = about?.descr || about?.title || description;
    // A shape may be filled with a picture.
    const found =
      name === "sp"
        ? [...shapes(child(each, "spPr"), slide, own), ...shapeText(each, slide)]
        : shapes(each, slide, own);
    return /^(1|true)$/.test(about?.hidden ?? "") ? marked(joinBlocks(found), { hidden: true }) : found;
  });
}

interface Master {
  master: Element;
  scheme: Scheme;
}

interface Layout extends Master {
  layout: Element;
  shapes: Element[];
  bodyStyle?: Element;
  /** The words that it and its master put on a slide, such as "Draft". A placeholder's are only a prompt. */
  text: string;
}

const showsMaster = ({ attributes }: Element): boolean => !/^(0|false)$/.test(attributes.showMasterSp ?? "");

async function masterOf(zip: Package, name: string | undefined): Promise<Master> {
  const master = await zip.xml(name);
  const [theme] = name ? targetsOf(await zip.relations(name), "theme") : [];
  return { master, scheme: schemeOf(await zip.xml(theme), master) };
}

async function layoutOf(zip: Package, name: string | undefined, masters: Map<unknown, Master>): Promise<Layout> {
  const layout = await zip.xml(name);
  const [masterName] = name ? targetsOf(await zip.relations(name), "slideMaster") : [];
  const { master, scheme } = masters.get(masterName) ?? (await masterOf(zip, masterName));
  masters.set(masterName, { master, scheme });
  const own = findAll(layout, "sp");
  const fixed = [...(showsMaster(layout) ? findAll(master, "sp") : []), ...own].filter((each) => !placeholder(each));
  const text = fixed.flatMap((each) => paragraphs(child(each, "txBody"))).join("\n");
  return { layout, master, scheme, shapes: own, bodyStyle: child(master, "txStyles", "bodyStyle"), text };
}

export async function* readPptx(zip: Package, main: string, reading: Reading): Parts {
  const all = await zip.relations(main);
  const names = findAll(child(await zip.xml(main), "sldIdLst"), "sldId").map(
    ({ attributes }) => all.get(attributes[":id"] ?? "")?.target ?? "",
  );
  const layouts = new Map<string | undefined, Layout>();
  const masters = new Map<unknown, Master>();
  let lastLayoutText = "";
  for (const number of chosenPages(reading, names.length)) {
    const name = names[number - 1] ?? "";
    const [slide, relations] = [await zip.xml(name), await zip.relations(name)];
    const notes = findAll(await zip.xml(targetsOf(relations, "notesSlide")[0]), "sp")
      .filter((shape) => !/^(sldNum|sldImg|dt|hdr|ftr)$/.test(placeholder(shape) ?? ""))
      .flatMap((shape) => paragraphs(shape));
    const comments = findAll(await zip.xml(targetsOf(relations, "comments")[0]), "text", "txBody");
    const [layoutName] = targetsOf(relations, "slideLayout");
    const layout = layouts.get(layoutName) ?? (await layoutOf(zip, layoutName, masters));
    layouts.set(layoutName, layout);
    const layoutText = showsMaster(slide) ? layout.text : "";
    const fromLayout = layoutText && `Layout: ${layoutText === lastLayoutText ? "as before" : layoutText}`;
    lastLayoutText = layoutText;
    const picture = (id: string, description?: string): string =>
      reading.picture({ load: () => zip.bytes(relations.get(id)?.target), description, page: number });
    const text = joinBlocks([
      `## Slide ${number}${/^(0|false)$/.test(slide.attributes.show ?? "") ? " (hidden)" : ""}`,
      ...(zip.has(name)
        ? shapes(child(slide, "cSld"), {
            relations,
            figures: await figures(zip, relations),
            layout: layout.shapes,
            bodyStyle: layout.bodyStyle,
            scheme: layout.scheme,
            ground: groundFinder([slide, layout.layout, layout.master], layout.scheme),
            picture,
          })
        : ["[This slide is missing from the file.]"]),
      fromLayout,
      notes.length > 0 ? `Notes: ${notes.join("\n")}` : "",
      ...comments.map((comment) => `Comment: ${paragraphs(comment).join("\n") || textOf(comment)}`),
    ]);
    yield { text: `${text}\n\n`, place: { slide: number } };
  }
}
