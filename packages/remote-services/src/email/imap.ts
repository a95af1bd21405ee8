import net from "node:net";
import tls from "node:tls";
import { LyraError, say } from "@lyra/tool-schemas";
import { ImapFlow, type ImapFlowError, type ImapTransport } from "imapflow";
import type { ConnectOptions, Login } from "../account.ts";
import { connectionFailure, connectionLost, loginRefused, quoteServer, serverStalled } from "../failures.ts";
import { handshakeOptions, verifyCertificate } from "../tls.ts";
import { type WatchOptions, watch } from "../watchdog.ts";
import { imapServer, type MailServer, noEncryption } from "./servers.ts";

/** A connection that has logged in. */
export interface Imap {
  client: ImapFlow;
  /** Some commands answer `false` for any failure. This throws what lay behind it. */
  sure<Value>(result: Value | false | undefined): Value;
}

export type ImapOptions = ConnectOptions & Pick<WatchOptions, "patience">;

const CLIENT_INFO = { name: "Lyra", version: "1", vendor: "Lyra", "support-url": false } as const;
const LARGEST_RESPONSE = 128 * 1024 * 1024;
const CLOSED = /^(NoConnection|EConnectionClosed|ClosedAfterConnect)/;

/** Opens the sockets here, so that a certificate is judged before the library can send anything. */
function transportTo(server: MailServer, sockets: net.Socket[]): ImapTransport {
  function secure(over: tls.ConnectionOptions, ready: () => void): net.Socket {
    const socket = tls.connect({ ...handshakeOptions(server), ...over }, () => {
      try {
        verifyCertificate(socket, server);
        ready();
      } catch (error) {
        socket.destroy(error as Error);
      }
    });
    return socket;
  }
  function keep(socket: net.Socket): net.Socket {
    sockets.push(socket);
    return socket;
  }
  const { host, port } = server;
  return {
    connect: (_, ready) =>
      keep(server.tls === "implicit" ? secure({ port }, ready) : net.connect({ host, port }, ready)),
    upgrade: (socket, _, ready) => keep(secure({ socket: socket as net.Socket }, ready)),
  };
}

function failure(error: ImapFlowError, server: MailServer): LyraError {
  if (error instanceof LyraError) return error;
  const { code = "", responseText, reason } = error;
  if (CLOSED.test(code)) {
    return reason
      ? new LyraError("failed", say`${server.address} closed the connection: ${quoteServer(reason)}`)
      : connectionLost(server);
  }
  if (code.endsWith("TIMEOUT")) return serverStalled(server);
  if (error.authenticationFailed) return loginRefused(server, responseText ?? error.message);
  if (error.tlsFailed && !code) return noEncryption(server);
  if (!error.responseStatus) return connectionFailure(error, server);
  return new LyraError("failed", say`${server.address} refused: ${quoteServer(responseText ?? error.message)}`);
}

/** Connects, logs in, does `work` under a watchdog, and always lets go of the connection. */
export async function withImap<Value>(
  login: Login,
  options: ImapOptions,
  work: (imap: Imap) => Promise<Value>,
): Promise<Value> {
  const server = imapServer(login.account);
  const sockets: net.Socket[] = [];
  let lastError: unknown;
  const note = ({ err }: { err?: unknown }): void => {
    lastError = err ?? lastError;
  };
  const client = new ImapFlow({
    host: server.host,
    port: server.port,
    secure: server.tls === "implicit",
    doSTARTTLS: { implicit: undefined, optional: undefined, required: true, off: false }[server.tls],
    transport: transportTo(server, sockets),
    auth: { user: server.user, pass: login.secrets.password },
    clientInfo: CLIENT_INFO,
    logger: { debug() {}, info() {}, warn: note, error: note },
    disableAutoIdle: true,
    disableAutoEnable: true,
    maxResponseSize: LARGEST_RESPONSE,
  });
  client.on("error", (err) => note({ err }));

  function sure<Result>(result: Result | false | undefined): Result {
    if (result === false || result === undefined) throw lastError ?? connectionLost(server);
    return result;
  }

  const traffic = (): number => sockets.reduce((sum, socket) => sum + socket.bytesRead, 0);
  try {
    await watch(server, { ...options, traffic, patience: undefined }, async () => {
      await client.connect();
      // NetEase opens no folder until it has an ID after the login, and the library may send one only before.
      await (client as unknown as { run(command: string, info: object): Promise<unknown> }).run("ID", CLIENT_INFO);
    });
    return await watch(server, { ...options, traffic }, () => work({ client, sure }));
  } catch (error) {
    options.signal?.throwIfAborted();
    throw failure(error as ImapFlowError, server);
  } finally {
    client.close();
    for (const socket of sockets) socket.destroy();
  }
}
