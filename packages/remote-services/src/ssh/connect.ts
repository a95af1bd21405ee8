import { createHash } from "node:crypto";
import { connect, type Socket } from "node:net";
import { LyraError, say, type Text } from "@lyra/tool-schemas";
import ssh2, { type Client, type KeyboardInteractiveAuthMethod, type ParsedKey } from "ssh2";
import { type AccountEndpoint, type AccountSecrets, type ConnectOptions, endpointOf, type Login } from "../account.ts";
import { connectionFailure, connectionLost, loginRefused, UntrustedServerError } from "../failures.ts";
import { watch } from "../watchdog.ts";

export interface SshConnection {
  client: Client;
  socket: Socket;
  endpoint: AccountEndpoint;
}

/** A key that was saved on Windows or pasted from a note has other line ends, and stray spaces. */
function parseKey(text: string, passphrase?: string): ParsedKey | Error {
  const lines = text.trim().split(/\r\n?|\n/);
  return ssh2.utils.parseKey(lines.map((line) => line.trim()).join("\n"), passphrase);
}

export function isEncrypted(privateKey: string): boolean {
  const key = parseKey(privateKey);
  // The library's errors have no codes.
  return key instanceof Error && /passphrase/i.test(key.message);
}

function readKey({ privateKey, passphrase }: AccountSecrets): ParsedKey | undefined {
  if (!privateKey) return undefined;
  const key = parseKey(privateKey, passphrase);
  if (!(key instanceof Error) && key.isPrivateKey()) return key;
  const fail = (message: Text, field = "privateKey"): LyraError => new LyraError("bad_arguments", message, { field });
  if (!(key instanceof Error)) throw fail(say`That is a public key. Give the private one: the file without .pub.`);
  if (isEncrypted(privateKey))
    throw fail(say`The private key's passphrase is ${passphrase ? say`wrong` : say`missing`}.`, "passphrase");
  throw fail(say`The private key cannot be read. Rewrite it in OpenSSH's format: ssh-keygen -p -f FILE`);
}

/** Answers the first hidden prompt with the password. A second factor has nobody to answer it. */
function answerPrompts(password: string, giveUp: (prompt: string) => void): KeyboardInteractiveAuthMethod["prompt"] {
  let answered = false;
  return (_name, _instructions, _language, prompts, finish) => {
    const [first, second] = prompts;
    if (!first) return finish([]);
    if (answered || first.echo || second) return giveUp((second ?? first).prompt);
    answered = true;
    finish([password]);
  };
}

/** Connects and logs in. The host key is checked before any credential is sent. */
export async function connectSsh({ account, secrets }: Login, options: ConnectOptions): Promise<SshConnection> {
  const endpoint = endpointOf(account);
  const { host, port, user: username } = endpoint;
  const { password } = secrets;
  const key = readKey(secrets);
  const client = new ssh2.Client();
  const socket = connect({ host, port, noDelay: true, keepAlive: true, keepAliveInitialDelay: 30_000 });

  const logIn = (): Promise<void> =>
    new Promise((resolve, reject) => {
      const giveUp = (prompt: string): void => reject(loginRefused(endpoint, `it goes on to ask "${prompt.trim()}"`));
      const methods: ssh2.AnyAuthMethod[] = [{ type: "none", username }];
      if (key) methods.push({ type: "publickey", username, key });
      if (password) {
        methods.push({ type: "password", username, password });
        methods.push({ type: "keyboard-interactive", username, prompt: answerPrompts(password, giveUp) });
      }
      // The listener stays for good: later errors also close the socket, which is how its users learn of them.
      client.on("error", (error) => {
        if (error.level === "client-authentication") reject(loginRefused(endpoint));
        reject(socket.readableEnded ? connectionLost(endpoint) : error);
        socket.destroy();
      });
      client.once("ready", resolve).once("close", () => reject(connectionLost(endpoint)));
      client.connect({
        sock: socket,
        username,
        readyTimeout: 0,
        authHandler: methods,
        hostVerifier(hostKey: Buffer) {
          const fingerprint = `SHA256:${createHash("sha256").update(hostKey).digest("base64").replace(/=+$/, "")}`;
          if (fingerprint === endpoint.pin) return true;
          reject(new UntrustedServerError(endpoint, { kind: "host key", fingerprint }));
          return false;
        },
      });
    });

  try {
    // The whole login gets one timeout, so a server that only chatters cannot hold it up.
    await watch(endpoint, { ...options, traffic: () => 0 }, logIn);
    return { client, socket, endpoint };
  } catch (error) {
    socket.destroy();
    options.signal?.throwIfAborted();
    throw connectionFailure(error, endpoint);
  }
}
