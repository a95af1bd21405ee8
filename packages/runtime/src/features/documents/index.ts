import { createDocumentTools, createGlobalDocumentTools, forgetDocuments } from "@lyra/documents";
import type { Tool } from "@lyra/tool-schemas";
import { createGlobalAccess } from "@lyra/workspace-fs";
import type { BuiltInFeature, Kernel } from "../../kernel/kernel.ts";

const INDEX_FOLDER = "document-index";

export const documents: BuiltInFeature = {
  name: "documents",
  families({ files, dataPath, scopes }) {
    scopes.onChange((paths) => void forgetDocuments(dataPath(INDEX_FOLDER), paths));
    return [
      {
        name: "documents",
        summary: "search PDF and Office files, write docx and xlsx, zip and unzip",
        everyday: true,
        upFront: ["read_document"],
        tools: () =>
          createDocumentTools({
            files: files("the global_* tools for shared storage"),
            indexFolder: dataPath(INDEX_FOLDER),
          }),
      },
    ];
  },
};

/** The twins, which belong to the `global` family and follow its switch. */
export function globalDocumentTools({ scopes, dataPath }: Pick<Kernel, "scopes" | "dataPath">): Tool[] {
  return createGlobalDocumentTools({ files: createGlobalAccess(scopes.global()), indexFolder: dataPath(INDEX_FOLDER) });
}
