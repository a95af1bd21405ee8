import { once } from "node:events";
import http from "node:http";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";

/** Where a `llama-server` listens, and the key that it wants. */
export interface Address {
  origin: string;
  apiKey: string;
}

/** An error that the server answered with. */
export class ServerError extends Error {}

/** One event of `/completion`. The last has `stop`, and the counts. */
export interface CompletionEvent {
  content?: string;
  stop?: boolean;
  stop_type?: "eos" | "limit" | "word";
  prompt_progress?: { total: number; cache: number; processed: number };
  timings?: { prompt_n: number; predicted_n: number };
  error?: { message: string };
}

/** The routes of `llama-server` that lie below its chat API. */
export interface Client {
  post<Answer>(route: string, body: object): Promise<Answer>;
  /** Gives the last event, with all the text as its `content`. */
  complete(body: object, onPiece?: (piece: CompletionEvent) => void): Promise<CompletionEvent & { content: string }>;
}

/** It has no time limit, unlike `fetch`: a phone can read a long prompt for many minutes. */
export function createClient({ origin, apiKey }: Address, signal: AbortSignal): Client {
  async function send(route: string, body: object): Promise<http.IncomingMessage> {
    const headers = { authorization: `Bearer ${apiKey}`, "content-type": "application/json" };
    const request = http.request(origin + route, { method: "POST", headers, signal, agent: false });
    const [response] = (await once(request.end(JSON.stringify(body)), "response")) as [http.IncomingMessage];
    // From here on, a failure shows in the response.
    request.on("error", () => {});
    if (response.statusCode === 200) return response.on("error", () => {});
    const { error } = (await json(response).catch(() => ({}))) as CompletionEvent;
    throw new ServerError(error?.message ?? `HTTP ${response.statusCode}`);
  }

  return {
    post: async <Answer>(route: string, body: object) => (await json(await send(route, body))) as Answer,
    async complete(body, onPiece) {
      const input = await send("/completion", { ...body, stream: true, cache_prompt: true, return_progress: true });
      let content = "";
      let last: CompletionEvent | undefined;
      // An error that comes after the loop has been left has no one else to hear it.
      for await (const line of createInterface({ input }).on("error", () => {})) {
        if (!line.startsWith("data: ")) continue;
        last = JSON.parse(line.slice("data: ".length)) as CompletionEvent;
        if (last.error) throw new ServerError(last.error.message);
        content += last.content ?? "";
        onPiece?.(last);
      }
      if (last?.stop) return { ...last, content };
      throw new Error("its reply broke off");
    },
  };
}
