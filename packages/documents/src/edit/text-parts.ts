// The parts of a docx or a pptx that hold its text, and what protects it.
import { isUtf8 } from "node:buffer";
import { fileKind } from "@lyra/platform/file-kind";
import { collectGarbage } from "../parser/memory.ts";
import { Refusal } from "../parser/protocol.ts";
import { keyOf, openPackage, type Package, targetsOf } from "../read/package.ts";
import { isOn, type Passage, passagesOf } from "./passages.ts";
import type { TextPlace } from "./patchers.ts";
import type { Protection } from "./text-guards.ts";
import { attribute, childOf, parseSpans, type XmlNode } from "./xml-spans.ts";

const MOST_XML = 24 << 20;

export interface TextPart {
  name: string;
  place: TextPlace;
  xml: string;
  encoding: BufferEncoding;
  passages: Passage[];
}

export interface TextDocument {
  parts: TextPart[];
  /** A presentation's layouts and masters. */
  layouts(): Promise<TextPart[]>;
  protection: Protection;
}

const passwordToChange = (): Refusal =>
  new Refusal("failed", "needs a password to be changed. Save a copy without it in Office or WPS.");

function protectionOf(xml: string, settings?: XmlNode): Protection {
  const lock = childOf(settings, "writeProtection");
  if (attribute(xml, lock, "hash") ?? attribute(xml, lock, "hashValue")) throw passwordToChange();
  const protection = childOf(settings, "documentProtection");
  const edit =
    /^(1|true|on)$/.test(attribute(xml, protection, "enforcement") ?? "") && attribute(xml, protection, "edit");
  return {
    isTracked: edit === "trackedChanges" || isOn(xml, childOf(settings, "trackRevisions")),
    only: edit === "forms" ? edit : edit === "readOnly" || edit === "comments" ? "permitted" : undefined,
  };
}

async function packageOf(bytes: Buffer): Promise<{ zip: Package; main: string }> {
  const kind = fileKind(bytes);
  const zip = kind === "zip" || kind === "zipped document" ? await openPackage(bytes) : undefined;
  const named = zip ? targetsOf(await zip.relations(""), "officeDocument") : [];
  const main = zip && [...named, "word/document.xml", "ppt/presentation.xml"].find(zip.has);
  if (zip && main) return { zip, main };
  if (named.length > 0) throw new Error("its main part is missing");
  throw notOffice(kind === "old office" ? "is locked with a password, or is an old .doc or .ppt" : undefined);
}

const notOffice = (cause = "is no Word or PowerPoint file inside"): Refusal =>
  new Refusal("not_text", `${cause}. Save a plain .docx or .pptx copy in Office or WPS.`);

export async function openText(bytes: Buffer): Promise<TextDocument> {
  const { zip, main } = await packageOf(bytes);
  const seen = new Set<string>();
  let room = MOST_XML;

  async function decoded(name: string): Promise<{ xml: string; encoding: BufferEncoding }> {
    const chunks: Buffer[] = [];
    for await (const chunk of zip.chunks(name)) {
      room -= chunk.length;
      if (room < 0)
        throw new Refusal("too_large", `has over ${MOST_XML >> 20} MiB of XML for its text. Split it first.`);
      chunks.push(chunk);
    }
    const content = Buffer.concat(chunks);
    const encoding = content[0] === 0xff ? "utf16le" : "utf8";
    if (encoding === "utf8" && !isUtf8(content)) throw new Error(`${name} is not UTF-8`);
    return { xml: content.toString(encoding), encoding };
  }

  async function load(name: string): Promise<{ xml: string; root: XmlNode; encoding: BufferEncoding }> {
    const { xml, encoding } = await decoded(name).finally(collectGarbage);
    return { xml, root: parseSpans(xml), encoding };
  }

  /** A part, and then its charts and diagrams. A diagram's drawing repeats its data. */
  async function partsFrom(name: string, place: TextPlace, isCopy = false, loaded?: typeof body): Promise<TextPart[]> {
    if (seen.has(keyOf(name)) || !zip.has(name)) return [];
    seen.add(keyOf(name));
    const { xml, root, encoding } = loaded ?? (await load(name));
    const passages = passagesOf(xml, root).map((each) => (isCopy ? { ...each, isCopy } : each));
    const parts: TextPart[] = [{ name, place, xml, encoding, passages }];
    for (const { type, target } of (await zip.relations(name)).values())
      if (/^(chart|diagramData|diagramDrawing)$/.test(type))
        parts.push(
          ...(await partsFrom(target, place.part === "slide" ? place : { part: "figure" }, type === "diagramDrawing")),
        );
    return parts;
  }

  const body = await load(main);
  const relations = await zip.relations(main);
  if (body.root.name === "document") {
    const parts = await partsFrom(main, { part: "paragraph" }, false, body);
    for (const part of ["footnotes", "endnotes", "header", "footer"] as const)
      for (const name of targetsOf(relations, part)) parts.push(...(await partsFrom(name, { part })));
    const name = targetsOf(relations, "settings").find(zip.has);
    const settings = name ? await load(name) : undefined;
    return { parts, layouts: async () => [], protection: protectionOf(settings?.xml ?? "", settings?.root) };
  }
  if (body.root.name !== "presentation") throw notOffice();
  if (childOf(body.root, "modifyVerifier")) throw passwordToChange();

  const parts: TextPart[] = [];
  for (const [at, slide] of (childOf(body.root, "sldIdLst")?.children ?? []).entries()) {
    const id = /:id\s*=\s*["']([^"']*)/.exec(body.xml.slice(slide.start, slide.innerStart))?.[1];
    const name = relations.get(id ?? "")?.target ?? "";
    parts.push(...(await partsFrom(name, { part: "slide", number: at + 1 })));
    for (const notes of targetsOf(await zip.relations(name), "notesSlide"))
      parts.push(...(await partsFrom(notes, { part: "notes", number: at + 1 })));
  }
  const layouts: TextPart[] = [];
  async function loadLayouts(): Promise<TextPart[]> {
    for (const master of targetsOf(relations, "slideMaster"))
      for (const name of [master, ...targetsOf(await zip.relations(master), "slideLayout")])
        layouts.push(...(await partsFrom(name, { part: "layout" })));
    return layouts;
  }
  return { parts, layouts: loadLayouts, protection: { isTracked: false } };
}
