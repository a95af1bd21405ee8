import type { Connection, Post } from "./connection.ts";

// The clients also add headers from the environment, which were meant for their makers' own addresses.
const CLIENT_HEADERS = /^(accept|content-type|user-agent|anthropic-version|x-stainless-.*)$/;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

interface ClientOptions {
  baseURL: string;
  apiKey: string;
  maxRetries: number;
  timeout: number;
  logLevel: "off";
  fetch: typeof globalThis.fetch;
}

/**
 * Sets an official client up to work over the connection, which adds the key, keeps the time limits, follows no
 * redirect and puts failures into words alike for every format. The agent does the retrying, where it can be seen.
 */
export function clientOptions({ server: { baseUrl }, idleMs }: Connection, post: Post): ClientOptions {
  return {
    baseURL: baseUrl.origin + baseUrl.pathname,
    // Given none, a client would look for a key in the environment and in files.
    apiKey: "unused",
    maxRetries: 0,
    timeout: Math.min(Math.ceil(idleMs) * 2, LONGEST_TIMER_MS),
    logLevel: "off",
    async fetch(address, init = {}) {
      const url = Object.assign(new URL(baseUrl), { pathname: new URL(String(address)).pathname });
      const headers = [...new Headers(init.headers)].filter(([name]) => CLIENT_HEADERS.test(name));
      const response = await post(url, String(init.body), Object.fromEntries(headers));
      // Node takes any async iterable as a body.
      return new Response(response as unknown as ReadableStream, { headers: { "content-type": "text/event-stream" } });
    },
  };
}
