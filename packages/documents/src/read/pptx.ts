import { chosenForm, figureId, figures, paragraphs } from "./drawing.ts";
import { heading, joinBlocks, table } from "./markdown.ts";
import { type Package, type Relation, targetsOf } from "./package.ts";
import { chosenPages, type Parts, type Reading } from "./part.ts";
import { child, childrenOf, type Element, findAll, textOf } from "./tree.ts";

const placeholder = (shape: Element): string | undefined => {
  const mark = child(shape, "nvSpPr", "nvPr", "ph");
  return mark && (mark.attributes.type ?? "body");
};

const isTitle = (shape: Element): boolean => /^(title|ctrTitle)$/.test(placeholder(shape) ?? "");

/** The text of shapes, at any depth of groups. */
function shapes(
  parent: Element | undefined,
  relations: Map<string, Relation>,
  drawn: Map<string, string>,
  picture: (id: string, description?: string) => string,
): string[] {
  const titlesFirst = childrenOf(parent).sort((a, b) => Number(isTitle(b)) - Number(isTitle(a)));
  return titlesFirst.flatMap((each) => {
    if (each.name === "AlternateContent") return shapes(chosenForm(each), relations, drawn, picture);
    if (each.name === "tbl") {
      const cells = (row: Element): string[] =>
        childrenOf(row, "tc").map((cell) => paragraphs(cell, relations).join("\n"));
      return table(childrenOf(each, "tr").map(cells));
    }
    if (each.name === "pic") {
      const id = findAll(each, "blip")[0]?.attributes.embed ?? "";
      return picture(id, child(each, "nvPicPr", "cNvPr")?.attributes.descr);
    }
    if (each.name !== "sp") return drawn.get(figureId(each)) ?? shapes(each, relations, drawn, picture);
    const lines = paragraphs(child(each, "txBody"), relations, /^(body|obj)$/.test(placeholder(each) ?? ""));
    return isTitle(each) && lines.length > 0 ? heading(3, lines.join(" ")) : lines;
  });
}

export async function* readPptx(zip: Package, main: string, reading: Reading): Parts {
  const all = await zip.relations(main);
  const names = findAll(child(await zip.xml(main), "sldIdLst"), "sldId").map(
    ({ attributes }) => all.get(attributes[":id"] ?? "")?.target ?? "",
  );
  for (const number of chosenPages(reading, names.length)) {
    const name = names[number - 1] ?? "";
    const [slide, relations] = [await zip.xml(name), await zip.relations(name)];
    const notes = findAll(await zip.xml(targetsOf(relations, "notesSlide")[0]), "sp")
      .filter((shape) => !/^(sldNum|sldImg|dt|hdr|ftr)$/.test(placeholder(shape) ?? ""))
      .flatMap((shape) => paragraphs(shape));
    const comments = findAll(await zip.xml(targetsOf(relations, "comments")[0]), "text", "txBody");
    const text = joinBlocks([
      `## Slide ${number}${/^(0|false)$/.test(slide.attributes.show ?? "") ? " (hidden)" : ""}`,
      ...(zip.has(name)
        ? shapes(child(slide, "cSld"), relations, await figures(zip, relations), (id, description) =>
            reading.picture({ load: () => zip.bytes(relations.get(id)?.target), description, page: number }),
          )
        : ["[This slide is missing from the file.]"]),
      notes.length > 0 ? `Notes: ${notes.join("\n")}` : "",
      ...comments.map((comment) => `Comment: ${paragraphs(comment).join("\n") || textOf(comment)}`),
    ]);
    yield { text: `${text}\n\n`, place: { slide: number } };
  }
}
