// The connection to the background service: one command and one answer over loopback. A socket file would be simpler, but
// its path may be only about 100 bytes long. Any app can reach a loopback port, so a command carries a token.

import { once } from "node:events";
import net from "node:net";
import { text } from "node:stream/consumers";
import { isAlive, ownStart } from "@lyra/platform/process";
import { LyraError, say } from "@lyra/tool-schemas";
import type { Core } from "../core.ts";
import { newId } from "../store/ids.ts";

const ANSWER_MS = 20_000;

/** `wake` has it read the store again and act on it. So does `job`, which comes from Android's job scheduler. */
export type ServiceCommand = "status" | "wake" | "job" | "stop";

export interface ServiceReport {
  pid: number;
  /** The mini server's URL, while it listens. */
  server?: string;
  /** Why it does not, though it should. */
  serverError?: string;
}

interface ServiceAddress {
  pid: number;
  start: string | null;
  port: number;
  token: string;
}

const address = ({ database }: Core): ServiceAddress | undefined =>
  database().get<ServiceAddress>("SELECT * FROM service");

async function ask(to: ServiceAddress | undefined, command: ServiceCommand): Promise<ServiceReport | undefined> {
  if (!to || !isAlive(to.pid, to.start)) return undefined;
  const signal = AbortSignal.timeout(ANSWER_MS);
  try {
    const report: ServiceReport = JSON.parse(
      await text(net.connect({ host: "127.0.0.1", port: to.port, signal }).end(`${to.token} ${command}`)),
    );
    return report.pid === to.pid ? report : undefined;
  } catch {
    if (!signal.aborted) return undefined;
    throw new LyraError("timeout", say`Lyra's background service does not answer. End process ${to.pid}.`, {
      next: { topic: "start-service" },
    });
  }
}

/** Sends the service a command. Gives nothing if no service is running. */
export const sendCommand = (core: Core, command: ServiceCommand): Promise<ServiceReport | undefined> =>
  ask(address(core), command);

/** Becomes the data folder's one service, and gives a way to stop. Gives nothing if there is one already. */
export async function listenForCommands(
  core: Core,
  handle: (command: ServiceCommand) => Promise<ServiceReport | undefined>,
): Promise<(() => void) | undefined> {
  const before = address(core);
  if (await ask(before, "status")) return undefined;
  const token = newId(24);
  const server = net.createServer({ allowHalfOpen: true }, (socket) => {
    let heard = "";
    socket.setTimeout(ANSWER_MS, () => socket.destroy()).on("error", () => {});
    socket.on("data", (bytes) => {
      heard += bytes;
      if (heard.length > 100) socket.destroy();
    });
    socket.on("end", async () => {
      const [given, command] = heard.split(" ");
      socket.end(given === token ? JSON.stringify((await handle(command as ServiceCommand)) ?? {}) : "");
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { database } = core;
  // Of two that start together and find the same dead service, only the first to replace its row goes on.
  const won = database().transaction(() => {
    const now = address(core);
    if (now && now.token !== before?.token) return false;
    database().run("DELETE FROM service");
    return (
      database().run(
        "INSERT INTO service VALUES (?, ?, ?, ?)",
        process.pid,
        (server.address() as net.AddressInfo).port,
        token,
        ownStart(),
      ) > 0
    );
  });
  if (!won) return void server.close();
  return () => {
    server.close();
    database().run("DELETE FROM service WHERE token = ?", token);
  };
}
