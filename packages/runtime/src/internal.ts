// Shared with Lyra's own hosts, and outside the promise of compatibility.
export { commandOutput, targetOf } from "./call-summary.ts";
export { NO_MODEL } from "./models/models.ts";
