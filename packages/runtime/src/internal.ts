// Shared with Lyra's own hosts, and outside the promise of compatibility.
export { commandOutput, targetOf } from "./kernel/call-summary.ts";
export { noModel } from "./kernel/models/models.ts";
export { contentOf } from "./owner/act.ts";
