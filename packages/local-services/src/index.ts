export type { MiniServerConfig } from "./mini-server/config.ts";
export { type MiniServer, type MiniServerOptions, startMiniServer } from "./mini-server/server.ts";
export { createMiniServerTools, type MiniServerControl, type MiniServerToolOptions } from "./mini-server/tools.ts";
export type { Allow } from "./schedules/allow.ts";
export {
  createEventWatcher,
  type EventOptions,
  type EventWatcher,
  type EventWatcherOptions,
} from "./schedules/event-watcher.ts";
export { dueAt, type Schedule, type ScheduledRun, type ScheduleStore } from "./schedules/schedule.ts";
export { createScheduler, type RunHandle, type Scheduler, type SchedulerOptions } from "./schedules/scheduler.ts";
export type { Timing, When } from "./schedules/timing.ts";
export { createScheduleTools, type ScheduleToolOptions } from "./schedules/tools.ts";
