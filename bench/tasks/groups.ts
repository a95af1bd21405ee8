import type { Task } from "./task.ts";
import { TASKS } from "./tasks.ts";
import { HELD_OUT_JOBS, TUNED_JOBS } from "./whole-jobs.ts";

export const GROUPS: Record<string, Task[]> = { steps: TASKS, tuned: TUNED_JOBS, "held-out": HELD_OUT_JOBS };
