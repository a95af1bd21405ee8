import { randomBytes } from "node:crypto";
import type { ClientChannel } from "ssh2";
import type { SshConnection } from "./connect.ts";

/** The means to end one command early. */
export interface Killer {
  /** Goes before the script. */
  prefix: string;
  /** Takes what `prefix` printed out of the error output. */
  filter(bytes: Buffer): Buffer;
  /** Gives whether the server confirmed the command's end. */
  kill(channel: ClientChannel): Promise<boolean>;
}

interface ClientInternals {
  _remoteVer?: string;
  _protocol: { signal(channel: number, name: string): void };
}

const CONFIRM_MS = 2000;

/** OpenSSH ignores a signal for root, whose shell therefore tells its process group, for a second command to kill. */
export function createKiller({ client, endpoint }: SshConnection): Killer {
  const { _remoteVer, _protocol } = client as unknown as ClientInternals;
  const ignoresSignals = endpoint.user === "root" && _remoteVer?.startsWith("OpenSSH");
  const mark = `lyra-${randomBytes(6).toString("hex")}`;
  let group = 0;
  return {
    // Through `sh`, so that any login shell understands it.
    prefix: ignoresSignals ? `sh -c 'echo ${mark} $PPID >&2'\n` : "",
    filter(bytes) {
      const found = ignoresSignals && !group && new RegExp(`${mark} (\\d+)\n`).exec(bytes.toString("latin1"));
      if (!found) return bytes;
      group = Number(found[1]);
      return Buffer.concat([bytes.subarray(0, found.index), bytes.subarray(found.index + found[0].length)]);
    },
    kill(channel) {
      let timer: NodeJS.Timeout;
      const ended = new Promise<boolean>((resolve) => {
        timer = setTimeout(resolve, CONFIRM_MS, false);
        channel.once("exit", () => resolve(true));
        // The channel's own `signal` does nothing once the input has ended.
        _protocol.signal((channel.outgoing as { id: number }).id, "KILL");
        // To `kill`, group 1 means every process.
        if (group > 1) client.exec(`sh -c 'kill -9 -${group}'`, () => {});
      });
      return ended.catch(() => false).finally(() => clearTimeout(timer));
    },
  };
}
