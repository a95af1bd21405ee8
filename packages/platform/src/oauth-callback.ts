import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";

/** The loopback address that a browser comes back to from a provider's sign-in page. */
export interface OAuthCallback {
  origin: string;
  /** The query that it came back with. Rejects when the signal aborts. */
  answer: Promise<URLSearchParams>;
  /** Takes the address that a browser on another device ended at, and says whether that is the right one. */
  returned(address: string): boolean;
  close(): void;
}

/** `isOurs` must look for something that cannot be guessed, since any page can make the browser call this port. */
export async function listenForCallback(
  isOurs: (url: URL) => boolean,
  signal: AbortSignal,
  port = 0,
): Promise<OAuthCallback> {
  const back = Promise.withResolvers<URLSearchParams>();
  function returned(address: string): boolean {
    const url = URL.parse(address.trim(), "http://127.0.0.1");
    if (!url || !isOurs(url)) return false;
    back.resolve(url.searchParams);
    return true;
  }
  const listener = http.createServer((request, response) => {
    const ours = returned(request.url ?? "");
    response.writeHead(ours ? 200 : 404, { "content-type": "text/plain; charset=utf-8", connection: "close" });
    response.end(ours ? "Go back to Lyra. 请返回 Lyra。" : "");
  });
  // A browser opens spare connections, which must not keep the process once the listener has closed.
  listener.on("connection", (socket) => socket.unref());
  await once(listener.listen(port, "127.0.0.1"), "listening");
  if (signal.aborted) back.reject(signal.reason);
  signal.addEventListener("abort", () => back.reject(signal.reason));
  back.promise.catch(() => {});
  const origin = `http://127.0.0.1:${(listener.address() as AddressInfo).port}`;
  return { origin, answer: back.promise, returned, close: () => void listener.close() };
}
