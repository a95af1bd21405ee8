export { openInApk, openInBrowser } from "./browser.ts";
export { type App, DEFAULT_PORT, serveApp } from "./serve.ts";
export { startRoute } from "./start-route.ts";
