// Shared among Lyra's own packages, and outside the promise of compatibility.
export { describeTiming } from "./schedules/timing.ts";
export { MOST_SCHEDULES } from "./schedules/tools.ts";
