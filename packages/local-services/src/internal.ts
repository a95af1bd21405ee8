// Shared among Lyra's own packages, and outside the promise of compatibility.

export { isLoopback, newPassword } from "./mini-server/config.ts";
export { describeAllow, mapAllow } from "./schedules/allow.ts";
export { rowOf, type ScheduleRow } from "./schedules/row.ts";
export { isRunning, stopped } from "./schedules/schedule.ts";
export { isStillClaimed } from "./schedules/scheduler.ts";
export { describeTiming, nextTime } from "./schedules/timing.ts";
export { findSchedule, MOST_SCHEDULES } from "./schedules/tools.ts";
