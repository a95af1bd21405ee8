import { LyraError } from "@lyra/tool-schemas";
import type { Api } from "../messages.ts";

export interface EndpointOptions {
  api: Api;
  /** As the provider's own SDK takes it: with `/v1` for the OpenAI formats, without for the other two. */
  baseUrl?: string;
  /** A local server may need none. */
  apiKey?: string;
  /** How long a reply may stay silent: by default 5 minutes, and 20 on this device, where reading a prompt is slow. */
  idleTimeoutMs?: number;
}

export interface Endpoint {
  baseUrl: URL;
  local: boolean;
  apiKey: string;
  headers: Record<string, string>;
}

const OPENAI = { home: "https://api.openai.com/v1", keyHeader: "authorization" };
const PROVIDERS: Record<Api, { home: string; keyHeader: string; headers?: Endpoint["headers"] }> = {
  "openai-chat": OPENAI,
  "openai-responses": OPENAI,
  anthropic: {
    home: "https://api.anthropic.com",
    keyHeader: "x-api-key",
    headers: { "anthropic-version": "2023-06-01" },
  },
  gemini: { home: "https://generativelanguage.googleapis.com", keyHeader: "x-goog-api-key" },
};

// People paste a whole endpoint, or a version that the format's own paths already begin with.
const PASTED_ENDING = /\/(chat\/completions|responses|v1\/messages)$/;
const VERSION = /\/v1(beta)?$/;

/** Checks and tidies what a person typed. */
export function resolveEndpoint({ api, baseUrl: typedUrl, apiKey: typedKey = "" }: EndpointOptions): Endpoint {
  if (!Object.hasOwn(PROVIDERS, api)) {
    throw new LyraError("bad_arguments", `There is no API "${api}". Use one of ${Object.keys(PROVIDERS).join(", ")}.`);
  }
  const provider = PROVIDERS[api];
  const baseUrl = URL.parse(typedUrl?.trim() || provider.home);
  if (!baseUrl || !/^https?:$/.test(baseUrl.protocol)) {
    throw new LyraError("bad_arguments", `The base URL is not a web address. Write it in full, like ${provider.home}.`);
  }
  const path = baseUrl.pathname.replace(/\/+$/, "").replace(PASTED_ENDING, "");
  baseUrl.pathname = provider === OPENAI ? path : path.replace(VERSION, "");

  const apiKey = typedKey.trim();
  if (/[^ -~]/.test(apiKey)) {
    throw new LyraError("bad_arguments", "The API key holds a character that no key has. Copy it again.");
  }
  const headers: Endpoint["headers"] = {
    "content-type": "application/json",
    "user-agent": "lyra",
    ...provider.headers,
  };
  if (apiKey) headers[provider.keyHeader] = provider === OPENAI ? `Bearer ${apiKey}` : apiKey;
  return { baseUrl, apiKey, headers, local: /^(localhost|127(\.\d+){3}|\[::1\])$/.test(baseUrl.hostname) };
}

/** The address of `path`, keeping any query of the base URL, such as Azure's `api-version`. */
export function urlOf({ baseUrl }: Endpoint, path: string): URL {
  const [route, query] = path.split("?");
  const url = new URL(baseUrl);
  url.pathname = url.pathname.replace(/\/$/, "") + route;
  url.search = [url.search.slice(1), query].filter(Boolean).join("&");
  return url;
}
