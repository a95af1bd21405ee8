import type { ServiceDemand } from "../kernel/background-worker.ts";
import type { Kernel } from "../kernel/kernel.ts";
import { sendCommand } from "../kernel/service-control/control.ts";
import { stopService, wakeService } from "../kernel/service-control/launch.ts";
import { install, isInstalled, migrateScript, uninstall } from "./termux-boot.ts";

export interface ServiceStatus {
  running: boolean;
  /** A schedule or the mini server depends on it. Otherwise it ends by itself. */
  needed: boolean;
  /** Termux is set up to bring it back. */
  installed: boolean;
  pid?: number;
  /** The number of schedules that will still run, and when the first is due. */
  schedules: number;
  next_run?: string;
  /** The number of tasks that wait for an event. */
  watching: number;
  /** The mini server's URL while it listens, or why it could not start. */
  server?: string;
  server_error?: string;
}

/** The one background process that runs schedules and holds the mini server. */
export interface Service {
  status(): Promise<ServiceStatus>;
  /** Starts it, or has a running one read the store again. With nothing to serve, it starts none. */
  start(): Promise<ServiceStatus>;
  /** As `start`, but in this process, until it ends. Termux, systemd and launchd watch over only what stays in front. */
  run(): Promise<void>;
  /** Cancels its runs too. Gives whether it was running. */
  stop(): Promise<boolean>;
  /** Has Termux run `start`, a command with absolute paths that stays in front, at boot and every 15 minutes. Gives notes for the owner. */
  install(start: string[]): Promise<string[]>;
  uninstall(): Promise<void>;
}

export function openService(kernel: Kernel): Service {
  async function status(): Promise<ServiceStatus> {
    const report = await sendCommand(kernel, "status");
    const demands = await Promise.all(kernel.features.flatMap((feature) => feature.demand?.(kernel) ?? []));
    const { schedules = 0, watching = 0, next_run }: Partial<ServiceDemand> = Object.assign({}, ...demands);
    return {
      running: report !== undefined,
      needed: demands.some(({ needed }) => needed),
      installed: isInstalled(kernel),
      pid: report?.pid,
      schedules,
      next_run,
      watching,
      server: report?.server,
      server_error: report?.serverError,
    };
  }

  return {
    status,
    async start() {
      // If it fails, the old script still starts the service, and its next run tries again.
      await migrateScript(kernel).catch(() => {});
      const { needed, running } = await status();
      if (needed || running) await wakeService(kernel);
      return status();
    },
    run: async () => (await import("./foreground.ts")).runInForeground(kernel, await status()),
    stop: () => stopService(kernel),
    install: (start) => install(kernel, start),
    uninstall: () => uninstall(kernel),
  };
}
