// Shared among Lyra's own packages, and outside the promise of compatibility.
export { fetchJson } from "./fetch-json.ts";
