import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { escapeUTF8 } from "entities/escape";
import yazl from "yazl";

export const OFFICE = "http://schemas.openxmlformats.org";
export const RELATIONSHIPS = `${OFFICE}/officeDocument/2006/relationships`;

const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const CHUNK_LENGTH = 1 << 16;

/** Characters that XML cannot hold in any spelling. */
export const NOT_XML = /[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

/** Text for an element or an attribute. */
export const xml = (text: string): string => escapeUTF8(text.replace(NOT_XML, ""));

/** A part beside the main one. `kind` ends the type of its relation, and that of its content. */
export interface Part {
  name: string;
  kind: string;
  /** A long part comes in pieces, which are asked for once the parts before it are packed. */
  content: string | Iterable<string>;
}

export interface OfficeFile {
  folder: "word" | "xl";
  family: "wordprocessingml" | "spreadsheetml";
  main: Part;
  /** The main part knows each as `part` and its index. */
  parts: Part[];
  /** Addresses outside, known as `link` and their index. */
  links?: string[];
  /** Parts that the main one does not refer to. `type` ends the type of the content, and a list of relations has none. */
  others?: { name: string; type?: string; content: string }[];
}

export const relations = (list: string[]): string =>
  `<Relationships xmlns="${OFFICE}/package/2006/relationships">${list.join("")}</Relationships>`;

export const relation = (id: string, kind: string, target: string, more = ""): string =>
  `<Relationship Id="${id}" Type="${RELATIONSHIPS}/${kind}" Target="${xml(target)}"${more}/>`;

function* chunksOf(content: Iterable<string>): Generator<Buffer> {
  let text = DECLARATION;
  for (const piece of content) {
    text += piece;
    if (text.length < CHUNK_LENGTH) continue;
    yield Buffer.from(text);
    text = "";
  }
  yield Buffer.from(text);
}

/** The zip that a docx or an xlsx is. */
export function officeZip({ folder, family, main, parts, links = [], others = [] }: OfficeFile): Promise<Buffer> {
  const overrides = [
    ...[main, ...parts].map(({ name, kind }) => ({ name, type: `${family}.${kind}` })),
    ...others,
  ].flatMap(({ name, type }) =>
    type
      ? `<Override PartName="/${folder}/${name}" ContentType="application/vnd.openxmlformats-officedocument.${type}+xml"/>`
      : [],
  );
  const files = {
    "[Content_Types].xml": `<Types xmlns="${OFFICE}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>${overrides.join("")}</Types>`,
    "_rels/.rels": relations([relation("main", "officeDocument", `${folder}/${main.name}`)]),
    [`${folder}/_rels/${main.name}.rels`]: relations([
      ...parts.map(({ name, kind }, index) => relation(`part${index}`, kind, name)),
      ...links.map((url, index) => relation(`link${index}`, "hyperlink", url, ' TargetMode="External"')),
    ]),
    ...Object.fromEntries([main, ...parts, ...others].map(({ name, content }) => [`${folder}/${name}`, content])),
  };
  const zip = new yazl.ZipFile();
  const output = zip.outputStream as Readable;
  for (const [name, content] of Object.entries<Part["content"]>(files)) {
    if (typeof content === "string") zip.addBuffer(Buffer.from(DECLARATION + content), name);
    else
      zip.addReadStream(
        Readable.from(chunksOf(content), { objectMode: false }).on("error", (error) => output.destroy(error)),
        name,
      );
  }
  zip.end();
  return buffer(output);
}
