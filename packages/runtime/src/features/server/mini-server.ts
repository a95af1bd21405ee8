import type { Kernel } from "../../kernel/kernel.ts";
import { act, contentOf, look } from "../../owner/act.ts";

/** What `manage_mini_server` says of the server, running or not. */
export interface MiniServerStatus {
  running: boolean;
  /** It was started and not stopped, so it comes back with the background service. */
  wanted: boolean;
  /** Only this device can reach it. */
  loopback: boolean;
  url: string;
  root: string;
  has_password: boolean;
}

type MiniServerLogLine = { time: string; message: string };

/** The owner's hold on the mini server, which no tool switch loosens. */
export interface OwnMiniServer {
  status(): Promise<MiniServerStatus>;
  /** Nothing, if it has no password. */
  login(): Promise<{ username: string; password: string } | undefined>;
  stop(): Promise<void>;
  /** The newest lines of its log, oldest first. */
  log(): Promise<MiniServerLogLine[]>;
}

export function ownMiniServer(kernel: Kernel): OwnMiniServer {
  return {
    async status() {
      const [{ isLoopback }, { wantedServer }] = await Promise.all([
        import("@lyra/local-services/internal"),
        import("./store.ts"),
      ]);
      const said = await contentOf<MiniServerStatus & { host: string }>(
        look(kernel, "manage_mini_server", { action: "status" }),
      );
      return { ...said, wanted: wantedServer(kernel).running, loopback: isLoopback(said.host) };
    },
    async login() {
      kernel.requireOwner("show the mini server's password");
      const { config } = (await import("./store.ts")).wantedServer(kernel);
      return config?.password ? { username: config.username, password: config.password } : undefined;
    },
    stop: async () => void (await contentOf(act(kernel, "manage_mini_server", { action: "stop" }))),
    log: async () => (await contentOf<{ lines: MiniServerLogLine[] }>(look(kernel, "read_mini_server_logs", {}))).lines,
  };
}
