import { TLSSocket } from "node:tls";
import { LyraError, say } from "@lyra/tool-schemas";
import { type Client, type FTPContext, FTPError, type FTPResponse } from "basic-ftp";
import { connectForPassiveTransfer, enterPassiveModeIPv6, parsePasvResponse } from "basic-ftp/dist/transfer.js";
import type { AccountEndpoint } from "../account.ts";
import { loginRefused, quoteServer, speaksNoTls } from "../failures.ts";
import { handshakeOptions, verifyCertificate } from "../tls.ts";

const EXPLICIT_TLS_PORT = 21;

/** Connects, secures an `ftps://` account and checks its certificate, and only then logs in. */
export async function logIn(client: Client, endpoint: AccountEndpoint, password?: string): Promise<void> {
  if (endpoint.scheme === "ftps") {
    await connectSecurely(client, endpoint);
    verifyCertificate(client.ftp.socket as TLSSocket, endpoint);
  } else {
    await client.connect(endpoint.host, endpoint.port);
  }
  await client.sendIgnoringError("OPTS UTF8 ON");
  await client.login(endpoint.user || "anonymous", password).catch((error: unknown) => {
    throw error instanceof FTPError && error.code !== 421 ? loginRefused(endpoint, error.message) : error;
  });
  await client.useDefaultSettings();
}

/** `ftps://` is written for both kinds of FTPS. A server that greets in plain text wants the explicit kind. */
async function connectSecurely(client: Client, endpoint: AccountEndpoint): Promise<void> {
  const { host, port, address } = endpoint;
  if (port !== EXPLICIT_TLS_PORT) {
    try {
      return void (await client.connectImplicitTLS(host, port, handshakeOptions(endpoint)));
    } catch (error) {
      if (!speaksNoTls(error)) throw error;
    }
  }
  await client.connect(host, port);
  await client.useTLS(handshakeOptions(endpoint)).catch((error: unknown) => {
    if (!(error instanceof FTPError)) throw error;
    throw new LyraError(
      "failed",
      say`${address} offers no TLS (${quoteServer(error.message)}), so no password was sent. ftp:// works unencrypted.`,
    );
  });
}

/** Has `client` open data connections safely. The function given back waits until the newest is fit to write to. */
export function guardDataConnections(client: Client, endpoint: AccountEndpoint): () => Promise<unknown> {
  let secured: Promise<unknown> = Promise.resolve();
  client.prepareTransfer = async (ftp) => {
    const response = await enterPassiveModeIPv6(ftp).catch(() => enterPassiveMode(ftp));
    const socket = ftp.dataSocket;
    if (socket instanceof TLSSocket)
      secured = new Promise((resolve) => socket.once("secureConnect", () => resolve(check(socket))));
    return response;
  };
  function check(socket: TLSSocket): void {
    try {
      // A resumed session carries no certificate, and only the server that was checked can resume it.
      if (!socket.isSessionReused()) verifyCertificate(socket, endpoint);
    } catch (error) {
      client.ftp.closeWithError(error as Error);
    }
  }
  return () => secured;
}

/** Takes only the port from a PASV reply: behind a router, a server names an address that nobody can reach. */
async function enterPassiveMode(ftp: FTPContext): Promise<FTPResponse> {
  const response = await ftp.request("PASV");
  const { port } = parsePasvResponse(response.message);
  await connectForPassiveTransfer(ftp.socket.remoteAddress ?? "", port, ftp).catch((cause: unknown) => {
    const message = say`The server's data port ${port} cannot be reached. Its passive ports must be open in the firewall.`;
    throw new LyraError("failed", message, { cause });
  });
  return response;
}
