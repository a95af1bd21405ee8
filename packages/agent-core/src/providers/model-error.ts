import type { IncomingHttpHeaders } from "node:http";
import { clip, codeOf, escapeLine } from "@lyra/platform";
import { joined, reasonFor, say, spell, type Text, type Words } from "@lyra/tool-schemas";
import type { ModelServer } from "./model-server.ts";
import { saysOverflow, statedWindow } from "./overflow.ts";

/** What may mend a failure: trying again, a shorter conversation, a different request, or only the person. */
export type Remedy = "retry" | "shorten" | "change" | "none";

/** A provider's own sentence may end in a full stop already, which gives way to one in the reader's language. */
function withoutStop(text: Text): Text {
  if (typeof text === "string") return text.replace(/(?<![.。\s])[.。\s]+$/, "");
  const last = text.values.at(-1);
  return last && text.phrase.endsWith("{}") ? { ...text, values: text.values.with(-1, withoutStop(last)) } : text;
}

/** The text with one mark at its end. A question or an exclamation keeps its own. */
function asSentence(text: Text): Text {
  const bare = withoutStop(text);
  return /[?!？！]$/.test(spell(bare)) ? bare : say`${bare}.`;
}

/** A failed request, in words for the person. */
export class ModelError extends Error {
  override readonly name = "ModelError";
  readonly remedy: Remedy;
  retryAfterMs?: number;
  /** The provider is busy or cannot be reached, so another might answer the same request. */
  down: boolean;
  /** The context window, where the provider named it. */
  window?: number;

  readonly problem: Words;
  /** The part of the model's profile that is likeliest at fault. */
  field?: string;
  /** The HTTP status, or 0 for an error inside a stream that names none. */
  status?: number;

  constructor(remedy: Remedy, what: Text, next: Text = "") {
    const said = joined([asSentence(what), next], " ");
    super(spell(said));
    this.problem = said;
    this.remedy = remedy;
    this.down = remedy === "retry";
  }
}

/** A request that the provider would not take, with what it said, so that the next can be different. */
export class RefusedRequestError extends ModelError {
  override status = 0;
  reason = "";
  /** The whole error as JSON, since some name the field at fault outside the message. */
  detail = "";
  /** The output limit that the account's credit would cover, where it does not cover the one asked for. */
  affordable?: number;
}

/** An error as the providers write one, less their wrappers. */
interface Fault {
  message?: unknown;
  detail?: unknown;
  code?: unknown;
  type?: unknown;
  status?: unknown;
  n_ctx?: number;
  metadata?: { raw?: unknown };
  details?: { retryDelay?: string; reason?: string }[];
}

const OUT_OF_CREDIT = /insufficient_quota|exceeded_current_quota|billing/;
// "Request not allowed" is all that Anthropic says of it.
const BARRED_REGION =
  /unsupported_country|\b(country|region|territory|location)\b[^.]{0,30}\b(not supported|unsupported)|not (available|supported) in your (country|region|location)|unsupported (countr|region)|^request not allowed$/i;
const AFFORDABLE = /can only afford (\d+)/i;
export const ON_OVERFLOW = say`Start a new conversation, or use a model with a larger context window.`;
const LONGEST_WAIT_MS = 60_000;

/** The status that an error inside a stream stands for. */
const STATUS_OF: Record<string, number> = { overloaded_error: 529, api_error: 500, rate_limit_error: 429 };

function faultIn(body: unknown): Fault {
  if (Array.isArray(body)) return faultIn(body[0]);
  if (typeof body !== "object" || body === null) return { message: body };
  return "error" in body && body.error ? faultIn(body.error) : body;
}

function reasonOf(fault: Fault, { secrets }: ModelServer): string {
  const said = [fault.message ?? fault.detail ?? fault.code ?? fault.type, fault.metadata?.raw].filter(Boolean);
  const text = said.map((part) => (typeof part === "string" ? part : JSON.stringify(part))).join(": ");
  // A placeholder key such as "x" is no secret, and masking it would garble the words.
  const masked = secrets.reduce((all, secret) => (secret.length < 8 ? all : all.replaceAll(secret, "[key]")), text);
  return escapeLine(clip(masked.replace(/\s+/g, " ").trim(), 500)) || "no reason given";
}

function waitAskedFor(fault: Fault, headers: IncomingHttpHeaders): number | undefined {
  const details = Array.isArray(fault.details) ? fault.details : [];
  const after = headers["retry-after"] ?? details.find((detail) => detail.retryDelay)?.retryDelay ?? "";
  const wait = /^[\d.]+s?$/.test(after) ? Number.parseFloat(after) * 1000 : Date.parse(after) - Date.now();
  return Number.isNaN(wait) ? undefined : Math.max(0, Math.ceil(wait));
}

function advise(status: number, fault: Fault, reason: string, { secrets }: ModelServer): [Remedy, Words] {
  const codes = `${fault.code} ${fault.type}`;
  if (status === 402 || OUT_OF_CREDIT.test(codes)) return ["none", say`Check the account's credit with the provider.`];
  if (BARRED_REGION.test(codes) || BARRED_REGION.test(reason))
    return ["none", say`The provider does not serve the region that you connect from. Use another provider.`];
  // A request that is over the allowance for a whole minute would never get through.
  const isTooLarge = status === 413 || /request too large/i.test(reason);
  if ((status === 429 && !isTooLarge) || status === 408) return ["retry", say`Wait a little, then try again.`];
  if (status === 401 || status === 403 || JSON.stringify(fault.details ?? "").includes("API_KEY_INVALID")) {
    return [
      "none",
      secrets.length > 0 ? say`Check the API key, and that it is for this provider.` : say`Set an API key.`,
    ];
  }
  if (isTooLarge || saysOverflow(`${codes} ${reason}`)) {
    return ["shorten", ON_OVERFLOW];
  }
  if (status === 404 || status === 405) return ["change", say`Check the model's name and the base URL.`];
  // llama.cpp and Ollama answer 500 to a picture that the model cannot take.
  // The first answers 500 to a parameter that it does not know, too.
  if (status >= 500 && status !== 501 && !/image|unsupported param/i.test(reason))
    return ["retry", say`Try again in a while.`];
  return ["change", say`Check the model's name and settings, or try another model.`];
}

/** Where the status leaves it open, only the provider's own words say which part of the profile it refused. */
function fieldAtFault(status: number, reason: string): string | undefined {
  if (BARRED_REGION.test(reason)) return undefined;
  if (status === 401 || status === 403 || /API key/i.test(reason)) return "apiKey";
  if (status === 402 || status === 429 || status >= 500) return undefined;
  return /header/i.test(reason) ? "headers" : /model/i.test(reason) ? "model" : "baseUrl";
}

/** For an error status, or, with no `response`, for an error that came inside a stream. */
export function providerError(
  server: ModelServer,
  body: unknown,
  response?: { statusCode?: number; headers: IncomingHttpHeaders },
): ModelError {
  const fault = faultIn(body);
  const reason = reasonOf(fault, server);
  const status = response?.statusCode ?? STATUS_OF[String(fault.type)] ?? Number(/^[45]\d\d$/.exec(`${fault.code}`));
  const what = say`${server.baseUrl.host} ${response ? say`answered ${status}` : say`broke off its reply`}: ${reason}`;
  const [remedy, next] = advise(status, fault, reason, server);
  const retryAfterMs = waitAskedFor(fault, response?.headers ?? {});
  const data = { status, field: fieldAtFault(status, reason) };
  if (remedy === "retry" && retryAfterMs !== undefined && retryAfterMs > LONGEST_WAIT_MS) {
    return Object.assign(
      new ModelError("none", what, say`Try again in ${Math.ceil(retryAfterMs / 60_000)} minutes.`),
      data,
      { down: true },
    );
  }
  const affordable = status === 402 ? AFFORDABLE.exec(reason)?.[1] : undefined;
  if (affordable)
    return Object.assign(new RefusedRequestError(remedy, what, next), data, { reason, affordable: Number(affordable) });
  if (remedy === "none" || remedy === "retry")
    return Object.assign(new ModelError(remedy, what, next), data, { retryAfterMs });
  const window = remedy === "shorten" ? (fault.n_ctx ?? statedWindow(reason)) : undefined;
  return Object.assign(new RefusedRequestError(remedy, what, next), data, {
    window,
    reason,
    detail: JSON.stringify(fault),
  });
}

export function droppedError({ baseUrl }: Pick<ModelServer, "baseUrl">): ModelError {
  const what = say`The connection to ${baseUrl.host} ended before the reply did`;
  return new ModelError("retry", what, say`Check the network and the base URL, then try again.`);
}

const UNREACHABLE: Record<string, Words> = {
  ECONNREFUSED: say`the connection was refused`,
  ENOTFOUND: say`its name was not found`,
  EAI_AGAIN: say`its name could not be looked up`,
  ETIMEDOUT: say`it does not answer`,
  ENETUNREACH: say`there is no network`,
  EHOSTUNREACH: say`there is no route to it`,
  EPROTO: say`it does not speak https`,
};

/** An address that has never answered is likelier wrong than down, so only one that has is tried again. */
export function networkError(server: ModelServer, error: unknown, hasAnswered: boolean): ModelError {
  const code = codeOf(error) ?? "";
  if (code === "ECONNRESET" || code === "EPIPE") return droppedError(server);
  // A proxy's own errors quote its URL, which may hold a password.
  const reason = UNREACHABLE[code] ?? (code.startsWith("ERR_PROXY") ? say`the proxy failed` : reasonFor(error));
  const failure = new ModelError(
    hasAnswered ? "retry" : "none",
    say`Cannot reach ${server.baseUrl.origin}: ${reason}`,
    say`Check the base URL, and ${server.local ? say`that the server is running` : say`the network or proxy`}.`,
  );
  return Object.assign(failure, { down: true });
}
