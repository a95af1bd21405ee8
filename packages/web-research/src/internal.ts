// Shared among Lyra's own packages, and outside the promise of compatibility.

export { findChromium } from "./browser/find-chromium.ts";
export { fetchJson, fetchText } from "./fetch-json.ts";
