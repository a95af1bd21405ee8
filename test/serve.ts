import { randomInt } from "node:crypto";
import dgram from "node:dgram";
import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import net from "node:net";
import { onTestFinished } from "vitest";

/** Serves `handler` on a loopback port until the running test ends, and gives its origin. */
export async function serve(handler: http.RequestListener): Promise<string> {
  const server = http.createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/**
 * A loopback port that nothing listens on, and that stays free until a server in another process takes it. It lies
 * below the ports that the system hands out, and other tests pass it over while this process holds its UDP twin.
 */
export async function freePort(): Promise<number> {
  for (;;) {
    const port = randomInt(20_000, 32_000);
    const claim = dgram.createSocket("udp4").unref();
    try {
      await once(claim.bind(port, "127.0.0.1"), "listening");
      const probe = net.createServer().listen(port, "127.0.0.1");
      await once(probe, "listening");
      await once(probe.close(), "close");
      return port;
    } catch (error) {
      claim.close();
      if ((error as NodeJS.ErrnoException).code !== "EADDRINUSE") throw error;
    }
  }
}
