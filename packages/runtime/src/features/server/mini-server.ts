import { act, contentOf, look, type Owning } from "../../owner/act.ts";

/** What `manage_mini_server` says of the server, running or not. */
export interface MiniServerStatus {
  running: boolean;
  url: string;
  root: string;
  has_password: boolean;
}

/** The owner's hold on the mini server, which no tool switch loosens. */
export interface OwnMiniServer {
  status(): Promise<MiniServerStatus>;
  stop(): Promise<MiniServerStatus>;
  /** The newest lines of its log. */
  log(): Promise<string[]>;
}

export function ownMiniServer(kernel: Owning): OwnMiniServer {
  return {
    status: () => contentOf(look(kernel, "manage_mini_server", { action: "status" })),
    stop: () => contentOf(act(kernel, "manage_mini_server", { action: "stop" })),
    log: async () => (await contentOf<{ lines: string[] }>(look(kernel, "read_mini_server_logs", {}))).lines,
  };
}
