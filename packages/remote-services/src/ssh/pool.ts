import type { ConnectOptions, Login } from "../account.ts";
import { watch } from "../watchdog.ts";
import type { SshConnection } from "./connect.ts";

/** A connection that one call has to itself. */
export interface SshLease extends SshConnection {
  /** Hands it back for the next call if it is `sound`, and closes it otherwise. */
  release(sound: boolean): void;
}

export interface SshPool {
  take(login: Login, options: ConnectOptions): Promise<SshLease>;
}

const IDLE_MS = 5 * 60_000;
const PROBE_MS = 3000;

/** A phone that slept or changed networks holds dead sockets that look open, so the server is asked for any reply. */
function answers({ client, socket, endpoint }: SshConnection, { signal }: ConnectOptions): Promise<boolean> {
  // Cancelling a forward that was never made is the library's one request that changes nothing.
  const probe = (): Promise<boolean> =>
    new Promise((resolve) => client.unforwardIn("localhost", 0, () => resolve(socket.writable)));
  return watch(endpoint, { signal, timeoutMs: PROBE_MS, traffic: () => 0 }, probe).catch(() => false);
}

/** Keeps one idle connection for each login, in a way that never keeps the process alive. */
export function createSshPool(idleMs: number = IDLE_MS): SshPool {
  const idle = new Map<string, { connection: SshConnection; timer: NodeJS.Timeout }>();

  function withdraw(key: string): SshConnection | undefined {
    const kept = idle.get(key);
    idle.delete(key);
    clearTimeout(kept?.timer);
    return kept?.connection;
  }

  function keep(key: string, connection: SshConnection): void {
    const drop = (): void => void withdraw(key)?.client.end();
    drop();
    connection.socket.unref();
    idle.set(key, { connection, timer: setTimeout(drop, idleMs).unref() });
  }

  async function connectionFor(key: string, login: Login, options: ConnectOptions): Promise<SshConnection> {
    const kept = withdraw(key);
    kept?.socket.ref();
    if (kept && (await answers(kept, options))) return kept;
    kept?.socket.destroy();
    return (await import("./connect.ts")).connectSsh(login, options);
  }

  return {
    async take(login, options) {
      // A changed address, pin or password makes another key, so it never rides on the old connection.
      const key = JSON.stringify(login);
      const connection = await connectionFor(key, login, options);
      return { ...connection, release: (sound) => (sound ? keep(key, connection) : void connection.socket.destroy()) };
    },
  };
}
