import { decodeUtf8 } from "@lyra/platform";
import { LyraError, say } from "@lyra/tool-schemas";
import { readBody } from "./net/body.ts";
import { guardedFetch, type NetworkOptions, requireSuccess } from "./net/guarded-fetch.ts";
import { parseUrlArgument } from "./net/web-url.ts";

const LARGEST_BYTES = 32 << 20;
const REFUSALS = [401, 403, 404];

type Options = NetworkOptions & { headers?: Record<string, string>; signal?: AbortSignal };

/** Text from a URL of the caller's own choice, whose host may be private. Gives nothing if it is refused or not there. */
export async function fetchText(url: string, options: Options = {}): Promise<string | undefined> {
  const { signal = new AbortController().signal, headers } = options;
  const request = { url: parseUrlArgument(url), signal, secretHeaders: { accept: "application/json", ...headers } };
  const response = await guardedFetch({ ...request, approved: "first-host" }, options);
  if (REFUSALS.includes(response.status)) return void response.body.destroy();
  requireSuccess(response);
  return decodeUtf8(await readBody(response, LARGEST_BYTES));
}

/** As `fetchText`, parsed. */
export async function fetchJson(url: string, options: Options = {}): Promise<unknown> {
  const text = await fetchText(url, options);
  try {
    return text === undefined ? undefined : JSON.parse(text);
  } catch {
    throw new LyraError(
      "failed",
      say`${parseUrlArgument(url).host} did not answer with JSON. Check the address and the network.`,
    );
  }
}
