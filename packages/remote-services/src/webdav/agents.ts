import http from "node:http";
import https from "node:https";
import net from "node:net";
import tls from "node:tls";
import type { AccountEndpoint } from "../account.ts";
import { handshakeOptions, verifyCertificate } from "../tls.ts";

export interface Agents {
  httpAgent: http.Agent;
  httpsAgent: https.Agent;
  /** Why a certificate was turned down. The HTTP client keeps only the words of such an error. */
  distrust(): unknown;
  /** Whether a request has carried a Digest login. */
  usesDigest(): boolean;
  traffic(): number;
  close(): void;
}

type Destination = { host?: string | null; port?: string | number | null };
type AddRequest = (request: http.ClientRequest, options: Destination) => void;

/** The sockets of one WebDAV session: they check the certificate, and keep the login to the account's own server. */
export function createAgents(endpoint: AccountEndpoint): Agents {
  const sockets = new Set<net.Socket>();
  const httpAgent = new http.Agent({ keepAlive: true });
  const httpsAgent = new https.Agent({ keepAlive: true });
  // As the URL parser spells it, which is how requests name it.
  const ownHost = new URL(`http://${endpoint.address}`).hostname.replace(/^\[|\]$/g, "");
  const isOwn = ({ host, port }: Destination): boolean => host === ownHost && Number(port) === endpoint.port;
  let distrust: unknown;
  let usesDigest = false;

  function track<Socket extends net.Socket>(socket: Socket): Socket {
    sockets.add(socket);
    return socket.once("close", () => sockets.delete(socket));
  }

  httpAgent.createConnection = (options) => track(net.connect(options as net.NetConnectOpts));
  httpsAgent.createConnection = (options, ready) => {
    if (!isOwn(options)) return track(tls.connect(options as tls.ConnectionOptions));
    const socket = track(tls.connect({ ...handshakeOptions(endpoint), port: endpoint.port }));
    const fail = (error: Error): void => ready?.(error, socket.destroy());
    // The request gets the socket only after the check, so not a byte of it can go out before.
    socket.once("error", fail).once("secureConnect", () => {
      try {
        verifyCertificate(socket, endpoint);
        ready?.(null, socket.off("error", fail));
      } catch (error) {
        distrust = error;
        fail(error as Error);
      }
    });
    return undefined;
  };

  for (const agent of [httpAgent, httpsAgent] as (http.Agent & { addRequest?: AddRequest })[]) {
    const addRequest = agent.addRequest?.bind(agent);
    agent.addRequest = (request, options) => {
      // After a redirect the client would still send the login to another port or a subdomain.
      if (!isOwn(options)) request.removeHeader("authorization");
      usesDigest ||= /^Digest /.test(String(request.getHeader("authorization")));
      if (request.getHeader("accept-encoding") === "identity") request.once("response", keepPacked);
      addRequest?.(request, options);
    };
  }

  return {
    httpAgent,
    httpsAgent,
    distrust: () => distrust,
    usesDigest: () => usesDigest,
    traffic: () => sockets.values().reduce((sum, socket) => sum + socket.bytesRead + (socket.bytesWritten ?? 0), 0),
    close() {
      for (const socket of sockets) socket.destroy();
    },
  };
}

/** Some servers label a .gz file as compressed in transit, and the client would then unpack it. */
function keepPacked({ rawHeaders }: http.IncomingMessage): void {
  const at = rawHeaders.findIndex((name, index) => index % 2 === 0 && name.toLowerCase() === "content-encoding");
  if (at >= 0) rawHeaders[at + 1] = "identity";
}
