import {
  defineTool,
  type FileAccess,
  type Plan,
  type Tool,
  type ToolContext,
  type ToolSchema,
  twin,
} from "@lyra/tool-schemas";
import * as schemas from "@lyra/tool-schemas/documents";
import { lazyParser } from "./lazy-parser.ts";
import type { Dependencies } from "./tools/dependencies.ts";

export interface DocumentToolOptions {
  /** The place that the tools are confined to, such as `createWorkspaceAccess` of `@lyra/workspace-fs` makes. */
  files: FileAccess;
  /** A private folder for the index of `search_documents`. Without one, each search reads every file anew. */
  indexFolder?: string;
}

type Planner<Args> = (deps: Dependencies, args: Args, context: ToolContext) => Promise<Plan>;

function toolsOf(options: DocumentToolOptions, isTwin: boolean): Tool[] {
  const deps: Dependencies = { ...options, parser: lazyParser() };
  // The family is made at every start, so a tool's code is loaded only by its first call.
  const tool = <Args>(schema: ToolSchema<Args>, load: () => Promise<{ plan: Planner<Args> }>): Tool =>
    defineTool(isTwin ? twin(schema) : schema, async (args: Args, context) => (await load()).plan(deps, args, context));

  return [
    tool(schemas.readDocument, () => import("./tools/read-document.ts")),
    tool(schemas.readTable, () => import("./tools/read-table.ts")),
    tool(schemas.searchDocuments, () => import("./tools/search-documents.ts")),
    tool(schemas.writeDocument, () => import("./tools/write-document.ts")),
    tool(schemas.editDocument, () => import("./tools/edit-document.ts")),
    tool(schemas.makePdf, () => import("./tools/make-pdf.ts")),
    tool(schemas.convertImage, () => import("./tools/convert-image.ts")),
    tool(schemas.listArchive, () => import("./tools/list-archive.ts")),
    tool(schemas.extractArchive, () => import("./tools/extract-archive.ts")),
    tool(schemas.createArchive, () => import("./tools/create-archive.ts")),
  ];
}

/** The `documents` family. */
export function createDocumentTools(options: DocumentToolOptions): Tool[] {
  return toolsOf(options, false);
}

/** The same tools for shared storage, in the `global` family, where reading needs a yes too. */
export function createGlobalDocumentTools(options: DocumentToolOptions): Tool[] {
  return toolsOf(options, true);
}
