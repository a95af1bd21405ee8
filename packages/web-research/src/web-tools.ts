import type { Destinations, DocumentReader, Tool } from "@lyra/tool-schemas";
import type { NetworkOptions } from "./net/guarded-fetch.ts";
import type { Render } from "./reader/read-document.ts";
import type { SearchOptions } from "./search/engines.ts";
import { downloadFile } from "./tools/download-file.ts";
import { markWebSources } from "./tools/mark-web-sources.ts";
import { readWebPage } from "./tools/read-web-page.ts";
import { webSearch } from "./tools/web-search.ts";

export interface WebToolOptions extends NetworkOptions, Destinations {
  /** Asked for each search, so that a new key takes effect at once. */
  search?(): SearchOptions;
  /** Reads PDFs and Office files, as `createDocumentReader` of `@lyra/documents` does. Without it they are `not_text`. */
  readDocument?: DocumentReader;
  /** Runs the scripts of a page that needs them: the `render` of `createBrowser`. */
  render?: Render;
}

/** The `web` family. `download_file` is there only when it has somewhere to write. */
export function createWebTools(options: WebToolOptions = {}): Tool[] {
  const tools = [webSearch(options, options.search), readWebPage(options), markWebSources()];
  return options.workspace || options.global ? [...tools, downloadFile(options, options)] : tools;
}
