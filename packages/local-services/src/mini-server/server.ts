import { once } from "node:events";
import fs from "node:fs";
import type { IncomingMessage, Server, ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import os from "node:os";
import { codeOf } from "@lyra/platform";
import { LyraError, reasonFor, say, spell, type Words } from "@lyra/tool-schemas";
import { certificateIn } from "./certificate.ts";
import { type MiniServerConfig, requirePasswordOffLoopback, urlOf } from "./config.ts";
import { writeLog } from "./log.ts";
import { servedFolder } from "./served-folder.ts";

export interface MiniServerOptions extends MiniServerConfig {
  /** Where it keeps its log and certificate. Never served. */
  stateFolder: string;
  /** More folders that are never served, even inside the root. */
  exclude?: string[];
  /** Whether a file is never served, by its real path. */
  withhold?(file: string): Promise<boolean>;
}

export interface MiniServer {
  url: string;
  close(): Promise<void>;
}

const MENDS: Record<string, Words> = {
  EADDRINUSE: say`Another program has that port. Pick another.`,
  EACCES: say`Ports below 1024 need root. Pick a higher one.`,
  EADDRNOTAVAIL: say`That is not an address of this device. Use 127.0.0.1 or 0.0.0.0.`,
  ENOTFOUND: say`That is not an address. Use 127.0.0.1 or 0.0.0.0.`,
  ENOENT: say`Its folder is gone. Give another root.`,
};

/** Serves one folder, and resolves once it listens. */
export async function startMiniServer(options: MiniServerOptions): Promise<MiniServer> {
  requirePasswordOffLoopback(options);
  const { stateFolder, root, host, port } = options;
  fs.mkdirSync(stateFolder, { recursive: true, mode: 0o700 });
  try {
    const server = await createServer(options);
    await once(server.listen(port, host), "listening");
    server.on("error", (error) => writeLog(stateFolder, "error", error.message));
    const url = urlOf({ ...options, host: reachableAt(host), port: (server.address() as AddressInfo).port });
    writeLog(stateFolder, "info", `Serving ${root} at ${url}`);
    return {
      url,
      async close() {
        server.close().closeAllConnections();
        await once(server, "close");
      },
    };
  } catch (cause) {
    const message = say`The mini server cannot start on ${host}:${port}. ${MENDS[codeOf(cause) ?? ""] ?? reasonFor(cause)}`;
    writeLog(stateFolder, "error", spell(message));
    throw new LyraError("failed", message, { cause });
  }
}

async function createServer(options: MiniServerOptions): Promise<Server> {
  const { stateFolder, root, exclude = [] } = options;
  const folder = await servedFolder(root, [stateFolder, ...exclude]);
  const { handle, refuse } = await import("./handler.ts");

  function listener(request: IncomingMessage, response: ServerResponse): void {
    // The query is left out of the log, since it may hold a token.
    const asked = `${request.socket.remoteAddress} ${request.method} ${request.url?.split("?")[0]}`;
    response.on("close", () => {
      const { statusCode } = response;
      writeLog(
        stateFolder,
        statusCode >= 500 ? "error" : statusCode >= 400 ? "warn" : "info",
        `${statusCode} ${asked}`,
      );
    });
    handle(request, response, options, folder).catch((error: unknown) =>
      refuse(response, error instanceof URIError ? 400 : 500),
    );
  }

  if (options.protocol === "http") return (await import("node:http")).createServer(listener);
  const pem = await certificateIn(stateFolder);
  return (await import("node:https")).createServer({ key: pem, cert: pem }, listener);
}

/** For "every address", one that another device can type. */
function reachableAt(host: string): string {
  if (host !== "0.0.0.0" && host !== "::") return host;
  try {
    const addresses = Object.values(os.networkInterfaces()).flatMap((list) => list ?? []);
    return addresses.find(({ family, internal }) => family === "IPv4" && !internal)?.address ?? "127.0.0.1";
  } catch {
    // Android may refuse to list interfaces.
    return "127.0.0.1";
  }
}
