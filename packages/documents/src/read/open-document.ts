import { joinBlocks, spacer, UNKNOWN_COLOUR } from "@lyra/platform/markdown";
import { noteCounter } from "./notes.ts";
import { OdfStyles } from "./odf-styles.ts";
import { blocks, type Story } from "./odf-text.ts";
import { type Package, partName } from "./package.ts";
import { chosenPages, type Parts, type Reading } from "./part.ts";
import { type Chunks, child, childrenOf, type Element, findAll, streamXml, textOf } from "./tree.ts";

const STYLE = /^(style|font-face|list-style|outline-style)$/;

/** The content of each formula, chart or other document that is embedded in a package, by its folder. */
async function objectsIn(zip: Package): Promise<Map<string, Element>> {
  const objects = new Map<string, Element>();
  for (const { attributes } of findAll(await zip.xml("META-INF/manifest.xml"), "file-entry")) {
    const [name, folder] = /^([^/]+)\/content\.xml$/.exec(attributes["full-path"] ?? "") ?? [];
    if (folder && !objects.has(folder)) objects.set(folder, await zip.xml(name));
  }
  return objects;
}

/** The colour of a slide, unless a picture or a filled shape on it or on its master may lie behind the text. */
function slideGround(page: Element, master: Element | undefined, styles: OdfStyles): string | undefined {
  const isPainted = (shape: Element): boolean =>
    shape.name !== "notes" &&
    (/^(image|object|table)$/.test(shape.name) ||
      !!styles.ground(shape) ||
      (/^(g|a|frame)$/.test(shape.name) && childrenOf(shape).some(isPainted)));
  if ([...childrenOf(page), ...childrenOf(master)].some(isPainted)) return UNKNOWN_COLOUR;
  return styles.ground(page) ?? (master && styles.ground(master));
}

/** Text, slides and drawings. `sources` are the styles and the content of `zip`, or one flat file with both. */
export async function* readOpenDocument(sources: Chunks[], reading: Reading, zip?: Package): Parts {
  const objects = zip && (await objectsIn(zip));
  let slide: number | undefined;
  const story: Story = {
    styles: new OdfStyles(),
    declared: new Map(),
    lists: new Map(),
    notes: [],
    note: noteCounter(),
    picture(image, description) {
      const { href } = image.attributes;
      const load = (): Promise<Buffer> | Buffer =>
        zip && href ? zip.bytes(partName("", href)) : Buffer.from(textOf(child(image, "binary-data")), "base64");
      return reading.picture({ load, description, page: slide });
    },
    object: (address) => objects?.get(partName("", address)),
  };
  const pages: Element[] = [];
  const masters = new Map<string | undefined, Element>();
  const margins = new Set<string>();
  const spaced = spacer();
  const wanted = ({ name }: Element, parent?: Element): boolean =>
    STYLE.test(name) || name === "master-page" || /^(text|presentation|drawing)$/.test(parent?.name ?? "");

  for (const source of sources) {
    for await (const elements of streamXml(source, wanted)) {
      for (const element of elements) {
        if (element.name === "page") pages.push(element);
        else if (STYLE.test(element.name)) story.styles.add(element);
        else if (element.name === "master-page") {
          masters.set(element.attributes.name, element);
          for (const margin of childrenOf(element).filter(({ name }) => /^(header|footer)/.test(name))) {
            const text = blocks([margin], story, { inner: true }).join("\n").trim();
            if (text) margins.add(`${margin.name.startsWith("header") ? "Header" : "Footer"}: ${text}`);
          }
        } else yield { text: blocks([element], story).map(spaced).join("") };
      }
    }
  }

  if (pages.length === 0) return yield { text: [...story.notes, ...margins].map(spaced).join("") };
  for (slide of chosenPages(reading, pages.length)) {
    const page = pages[slide - 1];
    const [style] = story.styles.chain("drawing-page", page?.attributes["style-name"]);
    const isHidden = child(style, "drawing-page-properties")?.attributes.visibility === "hidden";
    const ground = page && slideGround(page, masters.get(page.attributes["master-page-name"]), story.styles);
    const shown = blocks(childrenOf(page), story, { look: { ground } });
    const notes = blocks(childrenOf(child(page, "notes")), story, { inner: true })
      .join("\n")
      .trim();
    const text = joinBlocks([
      `## Slide ${slide}${isHidden ? " (hidden)" : ""}`,
      ...shown,
      notes && `Notes: ${notes}`,
      ...story.notes.splice(0),
    ]);
    yield { text: `${text}\n\n`, place: { slide } };
  }
}
