// Shared among Lyra's own packages, and outside the promise of compatibility.

export { isLoopback, newPassword } from "./mini-server/config.ts";
export { describeAllow, mapAllow } from "./schedules/allow.ts";
export { type RowFacts, rowOf, type ScheduleRow } from "./schedules/row.ts";
export { hasLapsed, isRunning, isWatching, stopped, type Task, taskOf } from "./schedules/schedule.ts";
export { changeRun, isStillClaimed } from "./schedules/scheduler.ts";
export { describeTiming, nextTime } from "./schedules/timing.ts";
export { findSchedule, MOST_SCHEDULES } from "./schedules/tools.ts";
