import { type FileKind, fileKind, KIND_BYTES } from "@lyra/platform/file-kind";
import { LyraError, say, type Words } from "@lyra/tool-schemas";
import { readItem } from "../disk/item.ts";
import type { Area } from "../scope/area.ts";
import { existingFile } from "../scope/expect.ts";
import type { Located } from "../scope/scope.ts";

// A script may zip a document's parts in any order, and then only its name tells.
const DOCUMENT_NAME = /\.((doc|xls|ppt)[xm]|od[tspg]|epub)$/i;

const READERS: Record<FileKind, [what: Words, tool: string]> = {
  pdf: [say`a PDF`, "read_document"],
  "zipped document": [say`a document`, "read_document"],
  "old office": [say`an Office file`, "read_document"],
  picture: [say`a picture`, "view_image"],
  zip: [say`a zip`, "list_archive"],
  archive: [say`an archive`, "list_archive"],
};

/** Throws `not_text` for a document, a picture or an archive of any size, and names the tool that reads it. */
export function refuseOtherKinds(area: Area, located: Located): void {
  const { real, shown, item } = existingFile(located);
  const kind = fileKind(readItem(item, KIND_BYTES));
  if (!kind) return;
  const [what, tool] = READERS[kind === "zip" && DOCUMENT_NAME.test(real) ? "zipped document" : kind];
  throw new LyraError("not_text", say`${shown} is ${what}, not text.`, {
    instruction: `Use ${area.global ? "global_" : ""}${tool}.`,
  });
}

/** Throws `not_text` for a document that has a tool of its own to change it. */
export function refuseDocument(area: Area, located: Located): void {
  const { real, shown, item } = existingFile(located);
  if (!/\.(docx|xls[xm]|pptx|pdf)$/i.test(real) || !fileKind(readItem(item, KIND_BYTES))) return;
  const tool = `${area.private ? "global_" : ""}edit_document`;
  throw new LyraError("not_text", say`${shown} is ${say`a document`}, not text.`, {
    instruction: `Use ${tool}, from the documents tools.`,
  });
}

/** Text under such a name makes a file that no Office program opens. */
export function refuseOfficeName(area: Area, { shown }: Located): void {
  if (!/\.(docx|xlsx)$/i.test(shown)) return;
  const tool = `${area.global ? "global_" : ""}write_document`;
  throw new LyraError("bad_arguments", say`${shown} would not open as an Office file.`, {
    instruction: `Use ${tool}, from the documents tools.`,
  });
}
