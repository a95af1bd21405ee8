// Pictures in and over the cells of an xlsx file.
import { addressOf } from "../formulas/address.ts";
import { figureId, figures, paragraphs } from "./drawing.ts";
import { type Package, targetsOf } from "./package.ts";
import type { Picture } from "./part.ts";
import { child, childrenOf, type Element, findAll, textOf } from "./tree.ts";
import { partOf, type StoredCell, type Workbook } from "./xlsx-workbook.ts";

async function pictureIn(zip: Package, part: string): Promise<(shape: Element) => Picture> {
  const relations = await zip.relations(part);
  return (shape) => ({
    load: () => zip.bytes(relations.get(findAll(shape, "blip")[0]?.attributes.embed ?? "")?.target),
    description: findAll(shape, "cNvPr")[0]?.attributes.descr,
  });
}

/** Excel's "place in cell", by the cell's `vm`. Four lists lead from there to the picture's file. */
async function richValues(workbook: Workbook): Promise<(Picture | string | undefined)[]> {
  const { zip } = workbook;
  const metadata = await zip.xml(targetsOf(workbook.relations, "sheetMetadata")[0] ?? "xl/metadata.xml");
  const listed = (type: string): string => targetsOf(workbook.relations, type)[0] ?? `xl/richData/${type}.xml`;
  const future = childrenOf(metadata, "futureMetadata").find(({ attributes }) => attributes.name === "XLRICHVALUE");
  const places = findAll(future, "rvb").map(({ attributes }) => Number(attributes.i));
  const values = childrenOf(await zip.xml(listed("rdRichValue")), "rv");
  const structures = childrenOf(await zip.xml(listed("rdRichValueStructure")), "s");
  const ids = childrenOf(await zip.xml(listed("richValueRel")), "rel");
  const files = await zip.relations(listed("richValueRel"));
  return findAll(child(metadata, "valueMetadata"), "rc").map(({ attributes }) => {
    const value = values[places[Number(attributes.v)] ?? -1];
    const keys = childrenOf(structures[Number(value?.attributes.s)]).map((key) => key.attributes.n);
    const field = (key: string): string => textOf(childrenOf(value, "v")[keys.indexOf(key)]);
    // A stock or a place is such a value too.
    if (!keys.some((key) => /ImageIdentifier$/.test(key ?? ""))) return field("_DisplayString") || undefined;
    const id = ids[Number(field("_rvRel:LocalImageIdentifier") || -1)]?.attributes.id;
    return { load: () => zip.bytes(files.get(id ?? "")?.target), description: field("Text") };
  });
}

/** Gives the picture that a cell holds as its value, as Excel or WPS stores it, or the text of a linked value. */
export async function cellPictures(workbook: Workbook): Promise<(cell: StoredCell) => Picture | string | undefined> {
  const { zip } = workbook;
  const rich = await richValues(workbook);
  const part = partOf(workbook, "cellImage").replace("cellImage.xml", "cellimages.xml");
  const pictureOf = await pictureIn(zip, part);
  const named = new Map(
    findAll(await zip.xml(part), "pic").map((each) => [findAll(each, "cNvPr")[0]?.attributes.name, each]),
  );
  return ({ attributes, formula }) => {
    if (attributes.vm) return rich[Number(attributes.vm) - 1];
    const shape = formula && named.size > 0 && named.get(/DISPIMG\("([^"]*)"/.exec(textOf(formula))?.[1] ?? "");
    return shape ? pictureOf(shape) : undefined;
  };
}

/** Text boxes, charts and pictures, each with the cell that it starts at. */
export async function drawingText(zip: Package, part: string, mark: (picture: Picture) => string): Promise<string[]> {
  const drawn = await figures(zip, await zip.relations(part), { chartData: false });
  const pictureOf = await pictureIn(zip, part);
  const anchors = findAll(await zip.xml(part), "twoCellAnchor", "oneCellAnchor", "absoluteAnchor");
  return [
    ...new Set(
      anchors.flatMap((anchor) => {
        const [row, column] = ["row", "col"].map((name) => Number.parseInt(textOf(child(anchor, "from", name)), 10));
        const place = Number(row) >= 0 && Number(column) >= 0 ? `At ${addressOf(Number(row), Number(column))}: ` : "";
        const blocks = [
          ...paragraphs(anchor),
          ...findAll(anchor, "chart", "relIds").map((each) => drawn.get(figureId(each)) ?? "[Chart]"),
          ...findAll(anchor, "pic").map((each) => mark(pictureOf(each))),
        ];
        return blocks.map((block, index) => (index === 0 ? place + block : block));
      }),
    ),
  ];
}
