import type { MiniServerConfig } from "@lyra/local-services";
import type { Core } from "../../kernel/core.ts";

const PASSWORD = "server:password";

/** The mini server as the owner wants it. The background service makes it so. */
export interface WantedServer {
  config?: MiniServerConfig;
  running: boolean;
}

export function wantedServer({ database, secrets }: Pick<Core, "database" | "secrets">): WantedServer {
  const row = database().get<{ config: string; running: number }>("SELECT * FROM mini_server");
  return {
    config: row && { ...JSON.parse(row.config), password: secrets.get(PASSWORD) ?? "" },
    running: !!row?.running,
  };
}

export function storeWantedServer(
  { database, secrets }: Pick<Core, "database" | "secrets">,
  { config, running }: WantedServer,
): void {
  database().transaction(() => {
    database().run("DELETE FROM mini_server");
    if (config)
      database().run(
        "INSERT INTO mini_server VALUES (?, ?)",
        JSON.stringify({ ...config, password: undefined }),
        Number(running),
      );
    secrets.set({ [PASSWORD]: config?.password || undefined });
  });
}
