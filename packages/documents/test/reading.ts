import fs from "node:fs";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { createGate } from "@lyra/approval-audit";
import { createWorkspaceAccess } from "@lyra/workspace-fs";
import yazl from "yazl";
import { scratch } from "../../../test/scratch.ts";
import { storageScratch } from "../../../test/shared-storage.ts";
import { createDocumentTools } from "../src/index.ts";
import { excerpt } from "../src/read/excerpt.ts";

/** A file that LibreOffice wrote: see samples/make.sh. */
export const sample = (name: string) => fs.readFileSync(path.join(import.meta.dirname, "samples", name));

/** A document's whole text, read in this process, which is quicker where the process is not the subject. */
export async function textOf(bytes: Uint8Array | string, selection = {}) {
  const { pieces } = await excerpt({ bytes: Buffer.from(bytes), offset: 0, length: 1e7, scans: 0, ...selection });
  return pieces
    .map(({ text }) => text)
    .join("")
    .trimEnd();
}

export function documentGate(files: Record<string, string | Uint8Array>, options = {}) {
  const [workspace, indexFolder] = [storageScratch(files), scratch()];
  const access = createWorkspaceAccess({ workspace, ...options });
  const gate = createGate({ tools: createDocumentTools({ files: access, indexFolder }) });
  const call = (tool: string, args: object, options?: object): Promise<any> => gate.call(tool, args, options);
  return { call, access, indexFolder, at: (name: string) => path.join(workspace, name) };
}

export function zipOf(parts: Record<string, string | Buffer>) {
  const zip = new yazl.ZipFile();
  for (const [name, content] of Object.entries(parts)) zip.addBuffer(Buffer.from(content), name);
  zip.end();
  return buffer(zip.outputStream);
}

/** Each is an id, the last word of a type, and a target. The types are those of strict files. */
export const relations = (...list: [string, string, string][]) =>
  `<Relationships>${list.map(([id, type, target]) => `<Relationship Id="${id}" Type="http://purl.oclc.org/ooxml/officeDocument/relationships/${type}" Target="${target}"/>`).join("")}</Relationships>`;
