export { openInApk, openInBrowser } from "./browser.ts";
export { placeOf } from "./place.ts";
export { type App, DEFAULT_PORT, serveApp } from "./serve.ts";
