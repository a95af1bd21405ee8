import type { ServiceReport } from "./service-control/control.ts";

/** What a feature asks of the background service, read from the store by any process. */
export interface ServiceDemand {
  needed: boolean;
  /** The number of schedules that will still run, and when the first is due. */
  schedules?: number;
  next_run?: string;
  /** The number of tasks that wait for an event. */
  watching?: number;
}

/** A feature's work inside the background service. */
export interface BackgroundWorker {
  /**
   * Acts on what is stored now. Gives whether the service must stay, and the time of its next work if that is known.
   * `slept` says that the process stood still since the last round, as it does while a phone sleeps. `byJob` says
   * that Android's job has woken the phone, which will sleep again unless the worker holds the wake lock.
   */
  round(since?: { slept?: boolean; byJob?: boolean }): Promise<{ busy: boolean; due?: number }>;
  report?(): Omit<ServiceReport, "pid">;
  /** Called after the last round, to wait for what is winding down. */
  end(): Promise<unknown>;
}
