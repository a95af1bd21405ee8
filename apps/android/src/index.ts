export { openInBrowser } from "./browser.ts";
export { type App, DEFAULT_PORT, serveApp } from "./serve.ts";
