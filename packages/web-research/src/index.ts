export { type DownloadOptions, downloadToFile } from "./download.ts";
export { normalizeBlocklistEntry } from "./net/blocklist.ts";
export type { NetworkOptions } from "./net/guarded-fetch.ts";
export { createPageSource, type PageCursor, type PageSourceOptions } from "./page-source.ts";
export { type ExtractedPage, extractPage } from "./reader/extract-page.ts";
export type { SearchOptions } from "./search/engines.ts";
export { createWebTools, type WebToolOptions } from "./web-tools.ts";
