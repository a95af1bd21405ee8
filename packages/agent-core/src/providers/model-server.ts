import { LyraError, say } from "@lyra/tool-schemas";
import type { Api } from "../messages.ts";

export interface ServerOptions {
  api: Api;
  /** As the provider's own SDK takes it: with `/v1` for the OpenAI formats, without for the other two. */
  baseUrl?: string;
  /** A local server may need none. A function is asked before each request, for a key that expires. */
  apiKey?: string | (() => string | Promise<string>);
  /** Sent with each request, in place of any of the same name. Their values are masked in errors, as the key is. */
  headers?: Record<string, string>;
  /** Makes the requests, in place of `node:http`. */
  fetch?: typeof globalThis.fetch;
  /** How long a reply may stay silent: by default 5 minutes, and 20 on this device, where reading a prompt is slow. */
  idleTimeoutMs?: number;
}

export interface ModelServer {
  baseUrl: URL;
  local: boolean;
  /** The key and the headers' values, as last sent. */
  secrets: string[];
  /** The key and the caller's own headers, for the next request. */
  credentials(): Promise<Record<string, string>>;
}

const OPENAI = { home: "https://api.openai.com/v1", keyHeader: "authorization" };
const PROVIDERS: Record<Api, { home: string; keyHeader: string }> = {
  "openai-chat": OPENAI,
  "openai-responses": OPENAI,
  anthropic: { home: "https://api.anthropic.com", keyHeader: "x-api-key" },
  gemini: { home: "https://generativelanguage.googleapis.com", keyHeader: "x-goog-api-key" },
};

// People paste a whole endpoint, or a version that the format's own paths already begin with.
const PASTED_ENDING = /\/(chat\/completions|responses|v1\/messages)$/;
const VERSION = /\/v1(beta)?$/;

function checkedKey(typed: string): string {
  if (!/[^ -~]/.test(typed.trim())) return typed.trim();
  throw new LyraError("bad_arguments", say`The API key holds a character that no key has. Copy it again.`);
}

function checkedHeader([name, value]: [string, string]): [string, string] {
  // Neither is quoted, as a slip may have put the secret in the name.
  if (/^[\w!#$%&'*+.^`|~-]+$/.test(name.trim()) && !/[^ -~]/.test(value.trim())) {
    return [name.trim().toLowerCase(), value.trim()];
  }
  throw new LyraError(
    "bad_arguments",
    say`A header needs a name without spaces, and a value of plain ASCII on one line.`,
  );
}

/** Checks and tidies what a person typed. */
export function resolveServer({ api, baseUrl: typedUrl, apiKey = "", headers = {} }: ServerOptions): ModelServer {
  if (!Object.hasOwn(PROVIDERS, api)) {
    throw new LyraError(
      "bad_arguments",
      say`There is no API "${api}". Use one of ${Object.keys(PROVIDERS).join(", ")}.`,
    );
  }
  const provider = PROVIDERS[api];
  const baseUrl = URL.parse(typedUrl?.trim() || provider.home);
  if (!baseUrl || !/^https?:$/.test(baseUrl.protocol)) {
    throw new LyraError(
      "bad_arguments",
      say`The base URL is not a web address. Write it in full, like ${provider.home}.`,
    );
  }
  const path = baseUrl.pathname.replace(/\/+$/, "").replace(PASTED_ENDING, "");
  baseUrl.pathname = provider === OPENAI ? path : path.replace(VERSION, "");

  if (typeof apiKey === "string") checkedKey(apiKey);
  const own = Object.fromEntries(Object.entries(headers).map(checkedHeader));
  const server: ModelServer = {
    baseUrl,
    local: /^(localhost|127(\.\d+){3}|\[::1\])$/.test(baseUrl.hostname),
    secrets: [],
    async credentials() {
      const key = checkedKey(typeof apiKey === "string" ? apiKey : await apiKey());
      server.secrets = [key, ...Object.values(own).map((value) => value.replace(/^\w+ +/, ""))].filter(Boolean);
      return { ...(key && { [provider.keyHeader]: provider === OPENAI ? `Bearer ${key}` : key }), ...own };
    },
  };
  return server;
}

/** The address of `path`, keeping any query of the base URL, such as Azure's `api-version`. */
export function urlOf({ baseUrl }: ModelServer, path: string): URL {
  const [route, query] = path.split("?");
  const url = new URL(baseUrl);
  url.pathname = url.pathname.replace(/\/$/, "") + route;
  url.search = [url.search.slice(1), query].filter(Boolean).join("&");
  return url;
}
