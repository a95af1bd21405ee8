import { fileKind, isMail } from "@lyra/platform/file-kind";
import { getEncoding } from "encoding-sniffer/sniffer";
import { Refusal } from "../parser/protocol.ts";
import type { Parts, Reading } from "./part.ts";

import { locked, unsupported } from "./refusals.ts";
import type { Chunks, Element } from "./tree.ts";

const AS_ARCHIVE = { instruction: "Look in it with list_archive." };
const DEEPEST_INNER = 3;

/** What an OpenDocument file is, its body's first element says. */
async function isSpreadsheet(content: Chunks): Promise<boolean> {
  const { streamXml } = await import("./tree.ts");
  let kind: string | undefined;
  const wanted = ({ name }: Element, parent?: Element): boolean => {
    if (parent?.name === "body") kind ??= name;
    return kind !== undefined && name !== kind;
  };
  for await (const _ of streamXml(content, wanted)) break;
  return kind === "spreadsheet";
}

async function* readPackage(bytes: Buffer, reading: Reading): Parts {
  const { openPackage, targetsOf } = await import("./package.ts");
  const zip = await openPackage(bytes);
  if (zip.has("META-INF/container.xml")) return yield* (await import("./epub.ts")).readEpub(zip, reading);
  if (zip.has("content.xml") && (zip.has("mimetype") || zip.has("META-INF/manifest.xml"))) {
    if ((await zip.bytes("META-INF/manifest.xml")).includes("encryption-data")) throw locked();
    if (await isSpreadsheet(zip.chunks("content.xml")))
      return yield* (await import("./ods.ts")).readOds(
        [zip.chunks("styles.xml"), zip.chunks("content.xml")],
        reading,
        zip,
      );
    return yield* (await import("./open-document.ts")).readOpenDocument(
      [zip.chunks("styles.xml"), zip.chunks("content.xml")],
      reading,
      zip,
    );
  }
  if (zip.has("encrypted-package")) throw locked();
  const named = targetsOf(await zip.relations(""), "officeDocument");
  const main = [...named, "word/document.xml", "xl/workbook.xml", "ppt/presentation.xml"].find(zip.has);
  if (!main && named.length > 0) throw new Error("its main part is missing");
  if (!main) throw new Refusal("not_text", "is a zip, and no document that can be read.", AS_ARCHIVE);
  if (main.endsWith(".bin")) throw unsupported("a binary workbook", "xlsx");
  const root = await (await import("./tree.ts")).rootName(zip.chunks(main));
  if (root === "document") return yield* (await import("./docx.ts")).readDocx(zip, main, reading);
  if (root === "workbook") return yield* (await import("./xlsx.ts")).readXlsx(zip, main, reading);
  if (root === "presentation") return yield* (await import("./pptx.ts")).readPptx(zip, main, reading);
  throw unsupported("an Office file of another kind", "pdf");
}

async function* readCompoundFile(bytes: Buffer, reading: Reading): Parts {
  const { streamNames } = await import("./old-office.ts");
  const names = streamNames(bytes);
  if (names.has("encryptedpackage")) throw locked();
  if (names.has("worddocument")) return yield* (await import("./doc.ts")).readDoc(bytes, reading);
  if (names.has("workbook")) return yield* (await import("./xls.ts")).readXls(bytes, reading);
  if (names.has("powerpoint document")) throw unsupported("an old PowerPoint file", "pptx");
  if (names.has("book")) throw unsupported("a workbook of Excel 95", "xlsx");
  throw unsupported("an old Office or Outlook file", "pdf");
}

async function* readMarkup(bytes: Buffer, reading: Reading): Parts {
  const start = bytes
    .toString("latin1", 0, 4096)
    .replaceAll("\0", "")
    .replace(/^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?\s*/, "");
  if (start.startsWith("{\\rtf")) throw unsupported("an RTF file", "docx");
  if (isMail(bytes)) return yield* (await import("./eml.ts")).readEml(bytes, reading);
  const root = /^(?:<[?!][^>]*>\s*)*<(?:[\w-]+:)?([\w-]+)/.exec(start.replace(/<!--.*?-->\s*/gs, ""))?.[1] ?? "";
  if (root === "document" && start.includes("opendocument")) {
    if (await isSpreadsheet([bytes])) return yield* (await import("./ods.ts")).readOds([[bytes]], reading);
    return yield* (await import("./open-document.ts")).readOpenDocument([[bytes]], reading);
  }
  if (root === "Workbook") return yield* (await import("./xml-workbook.ts")).readXmlWorkbook(bytes, reading);
  if (
    /^<!doctype html/i.test(start) ||
    /^(html|head|body|meta|title|style|link|script|table|div|p|h[1-6]|ul|section|article)$/i.test(root)
  )
    return yield* (await import("./html.ts")).readHtml(bytes, reading);
  yield { text: plainText(bytes) };
}

function plainText(bytes: Buffer): string {
  const encoding = getEncoding(bytes.subarray(0, 3), { defaultEncoding: "utf-8" });
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    if (!text.includes("\0")) return text.replace(/\r\n?/g, "\n");
  } catch {
    // Said below.
  }
  throw new Refusal("not_text", "is no document, and no UTF-8 text.", {
    instruction: "If it is text, give read_file its encoding, such as gbk.",
  });
}

/** Any document's parts. The bytes say which format it is, since a name often lies. */
export async function* readParts(bytes: Buffer, given: Omit<Reading, "inner">, depth = 0): Parts {
  if (depth > DEEPEST_INNER) throw new Refusal("too_large", "lies inside too many other documents.");
  // An inner document's pages are not those of the file.
  const picture: Reading["picture"] = (each) => given.picture({ ...each, page: undefined });
  const reading: Reading = { ...given, inner: (inner) => readParts(inner, { facts: {}, picture }, depth + 1) };
  const kind = fileKind(bytes);
  if (kind === "pdf") yield* (await import("./pdf.ts")).readPdf(bytes, reading);
  else if (kind === "zip" || kind === "zipped document") yield* readPackage(bytes, reading);
  else if (kind === "old office") yield* readCompoundFile(bytes, reading);
  else if (kind === "picture")
    throw new Refusal("not_text", "is a picture.", { instruction: "Look at it with view_image." });
  else if (kind === "archive") throw new Refusal("not_text", "is an archive.", AS_ARCHIVE);
  else yield* readMarkup(bytes, reading);
}
