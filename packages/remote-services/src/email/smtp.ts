import { once } from "node:events";
import net from "node:net";
import { Readable } from "node:stream";
import tls, { TLSSocket } from "node:tls";
import { promisify } from "node:util";
import { LyraError, type ToolContext } from "@lyra/tool-schemas";
import SMTPConnection from "nodemailer/lib/smtp-connection";
import type { ConnectOptions, Login } from "../account.ts";
import { connectionFailure, connectionLost, loginRefused, quoteServer } from "../failures.ts";
import { handshakeOptions, verifyCertificate } from "../tls.ts";
import { type WatchOptions, watch } from "../watchdog.ts";
import { type MailServer, noEncryption, smtpServer } from "./servers.ts";

interface SmtpError extends Error {
  code?: string;
  /** The server's reply, if the error is one. */
  response?: string;
  recipient?: string;
  rejectedErrors?: SmtpError[];
}

export interface Delivery {
  accepted: string[];
  refused: { address: string; reason: string }[];
}

const CHUNK = 64 * 1024;
// A server may scan a message for long before it answers, and giving up then leaves the outcome unknown.
const PATIENCE_FOR_VERDICT = 6;

const refusals = (errors: SmtpError[] = []): Delivery["refused"] =>
  errors.map(({ recipient = "", response = "" }) => ({ address: recipient, reason: quoteServer(response) }));

/** A refusal in the server's own words, after which it is certain that nothing was sent. */
class Refused extends LyraError {}

function failure(error: SmtpError, server: MailServer): LyraError {
  if (error instanceof LyraError) return error;
  if (error.code === "EAUTH") return loginRefused(server, error.response ?? error.message);
  if (error.code === "EENVELOPE" || error.code === "EMESSAGE") {
    const each = refusals(error.rejectedErrors).map(({ address, reason }) => `${address}: ${reason}`);
    return new Refused(
      "failed",
      `${server.address} refused the message (${each.join("; ") || quoteServer(error.response ?? error.message)}).`,
    );
  }
  return error.code === "ECONNECTION" && !error.response ? connectionLost(server) : connectionFailure(error, server);
}

/** Connects, logs in, does `work` under a watchdog, and always lets go of the connection. */
export async function withSmtp<Value>(
  login: Login,
  options: ConnectOptions & Pick<WatchOptions, "patience">,
  work: (connection: SMTPConnection) => Promise<Value>,
): Promise<Value> {
  const server = smtpServer(login.account);
  // Our own socket, since the library's way of looking up hosts passes by the system's resolver.
  const { host, port } = server;
  const secure = server.tls === "implicit";
  const socket = secure ? tls.connect({ ...handshakeOptions(server), port }) : net.connect({ host, port });
  const connection = new SMTPConnection({
    connection: socket,
    host,
    secure,
    secured: secure,
    ignoreTLS: server.tls === "off",
    tls: handshakeOptions(server),
    // Otherwise the device's name would be in every message's headers.
    name: "[127.0.0.1]",
  });
  const broken = Promise.withResolvers<never>();
  // The socket's error comes first, and keeps the code that names the cause.
  socket.on("error", broken.reject);
  connection.on("error", broken.reject).on("end", () => setImmediate(broken.reject, connectionLost(server)));

  async function logIn(): Promise<SMTPConnection> {
    await once(socket, secure ? "secureConnect" : "connect");
    await promisify(connection.connect.bind(connection))();
    if (connection._socket instanceof TLSSocket) verifyCertificate(connection._socket, server);
    else if (server.tls !== "optional" && server.tls !== "off") throw noEncryption(server);
    if (connection.allowsAuth) {
      await promisify(connection.login.bind(connection))({ user: server.user, pass: login.secrets.password });
    }
    return connection;
  }

  const traffic = (): number => socket.bytesRead + (connection._socket ? connection._socket.bytesWritten : 0);
  broken.promise.catch(() => {});
  try {
    const value = await watch(server, { ...options, traffic }, () =>
      Promise.race([broken.promise, logIn().then(work)]),
    );
    connection.quit();
    return value;
  } catch (error) {
    options.signal?.throwIfAborted();
    throw failure(error as SmtpError, server);
  } finally {
    connection.close();
    socket.destroy();
  }
}

/** Hands the message to the server, once. */
export async function deliver(
  login: Login,
  { from, to, raw }: { from: string; to: string[]; raw: Buffer },
  options: ConnectOptions & Pick<ToolContext, "progress">,
): Promise<Delivery> {
  let wentOut = false;
  function* pieces(): Generator<Buffer> {
    for (let done = 0; done < raw.length; done += CHUNK) {
      if (done > 0) options.progress({ done, total: raw.length, unit: "bytes" });
      yield raw.subarray(done, done + CHUNK);
    }
  }
  const source = Readable.from(pieces(), { objectMode: false }).on("end", () => {
    wentOut = true;
  });
  const patience = (): number => (wentOut ? PATIENCE_FOR_VERDICT : 1);
  try {
    const { accepted, rejectedErrors } = await withSmtp(login, { ...options, patience }, (connection) =>
      promisify(connection.send.bind(connection))({ from, to, size: raw.length }, source),
    );
    return { accepted, refused: refusals(rejectedErrors) };
  } catch (error) {
    const cause = options.signal?.aborted ? new LyraError("cancelled", "Cancelled.") : (error as LyraError);
    if (!wentOut || error instanceof Refused)
      throw new LyraError(cause.code, `The message was not sent. ${cause.message}`);
    throw new LyraError(
      "outcome_unknown",
      `The whole message went out, but the server never confirmed it, so it may have been delivered. ${cause.message}`,
      { instruction: "Do not send it again: tell the user." },
    );
  }
}
