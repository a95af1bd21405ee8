import { isObject } from "@lyra/platform";
import type { RefusedRequestError } from "./model-error.ts";
import { numbersIn } from "./overflow.ts";
import type { Fields, Wire } from "./wire.ts";

/** What one model at one address has turned out to need. Plain JSON. */
export interface Adaptations {
  /** The paths of the optional fields that it refuses. */
  without?: string[];
  /** The highest output limit that it takes. */
  limit?: number;
  /** The name under which it takes the limit. */
  limitName?: string;
  /** How it takes tools, where Chat Completions refuses them to a model that reasons. */
  tools?: "responses" | "unreasoned";
  /** Its template opens the thinking, so a reply has only the closing tag. */
  thinksFirst?: boolean;
  /** It takes no tools in mid-conversation. */
  toolsUpFront?: boolean;
  /** The context window past which it cuts a prompt without a word. */
  window?: number;
}

export const SMALLEST_LIMIT = 512;
// The agent summarises when four fifths of the window are full.
const OUTPUT_SHARE = 1 / 5;
const ABOUT_LIMIT =
  /max(imum)?[ _]?(output|completion|new)?[ _]?tokens|(output|completion) (token|length)|in the (completion|output)/i;
const ABOUT_A_FIELD =
  /(unknown|unsupported|unrecogni[sz]ed|unexpected|extra|additional|invalid) (request )?(field|param|propert|key\b|input|arg)/i;
/** Other words by which a refusal names a field. */
const ALIASES: Record<string, string> = {
  stream_options: "include_usage",
  reasoning_effort: "reasoning|thinking",
  output_config: "effort",
  include: "encrypted.?content",
  thinkingConfig: "thinking",
  cache_control: "caching",
};

const nameOf = (path: string): string => path.slice(path.lastIndexOf(".") + 1);

function valuesAt(value: unknown, [step, ...rest]: string[]): unknown[] {
  if (step === undefined) return value === undefined ? [] : [value];
  if (step === "*") return Array.isArray(value) ? value.flatMap((item) => valuesAt(item, rest)) : [];
  return isObject(value) ? valuesAt(value[step], rest) : [];
}

/** A copy, since parts of a body belong to the stored conversation. */
function omit(value: unknown, [step = "", ...rest]: string[]): unknown {
  if (step === "*") return Array.isArray(value) ? value.map((item) => omit(item, rest)) : value;
  if (!isObject(value) || value[step] === undefined) return value;
  return { ...value, [step]: rest.length > 0 ? omit(value[step], rest) : undefined };
}

const holds = (body: Fields, path: string): boolean => valuesAt(body, path.split(".")).length > 0;

export const limitIn = (body: Fields, wire: Wire): number | undefined =>
  wire.limit.flatMap((path) => valuesAt(body, path.split(".")))[0] as number | undefined;

/** The body as this model takes it. The limit is lowered before, since other fields depend on it. */
export function applyAdaptations(usual: Fields, wire: Wire, { without = [], limitName, tools }: Adaptations): Fields {
  const unwanted = limitName && wire.limit.includes(limitName) ? [...without, ...wire.limit] : without;
  return {
    ...(unwanted.reduce<unknown>((body, path) => omit(body, path.split(".")), usual) as Fields),
    ...(limitName && wire.limit.includes(limitName) && { [limitName]: limitIn(usual, wire) }),
    ...(tools === "unreasoned" && { reasoning_effort: "none" }),
  };
}

function limitLesson(
  refusal: RefusedRequestError,
  body: Fields,
  wire: Wire,
  known: Adaptations,
): Adaptations | undefined {
  const { reason, detail, window } = refusal;
  const sent = limitIn(body, wire);
  if (sent === undefined || !(ABOUT_LIMIT.test(detail) || numbersIn(reason).includes(sent))) return undefined;
  const lower = (limit: number): Adaptations | undefined =>
    limit >= SMALLEST_LIMIT && limit < sent ? { limit } : undefined;
  if (refusal.remedy === "shorten" && /context|input|prompt/i.test(reason)) {
    return lower(Math.floor((window ?? 0) * OUTPUT_SHARE));
  }
  const stated = numbersIn(reason).find((number) => number < sent) ?? 0;
  if (stated >= SMALLEST_LIMIT) return lower(/exclusive/.test(reason) ? stated - 1 : stated);
  if (
    !/support|unknown|unrecogni|unexpected|permitted|allowed|instead/i.test(reason) ||
    numbersIn(reason).includes(sent)
  ) {
    return lower(Math.floor(sent / 4));
  }
  const limitName = known.limitName ? undefined : wire.limit.find((path) => !holds(body, path));
  return limitName ? { limitName } : { limitName: undefined, without: [...(known.without ?? []), ...wire.limit] };
}

function fieldLesson(
  { reason, detail }: RefusedRequestError,
  body: Fields,
  wire: Wire,
  known: Adaptations,
): Adaptations | undefined {
  const sent = wire.optional.filter((path) => holds(body, path));
  const namedBy = (words: (name: string) => string | undefined): string | undefined =>
    sent
      .map(nameOf)
      .find((name) => words(name) && new RegExp(`(?<![a-z])(${words(name)})(?![a-z_])`, "i").test(detail));
  const name = namedBy((name) => name.replaceAll("_", ".?")) ?? namedBy((name) => ALIASES[name]);
  const refused = sent.filter((path) => (name ? nameOf(path) === name : ABOUT_A_FIELD.test(reason)));
  return refused.length > 0 ? { without: [...(known.without ?? []), ...refused] } : undefined;
}

/** What to do differently after a refusal of `body`, if it points to anything that can be given up. */
export function adaptationFrom(
  refusal: RefusedRequestError,
  body: Fields,
  wire: Wire,
  known: Adaptations,
): Adaptations | undefined {
  const isMissing = refusal.status === 404 || refusal.status === 405;
  if (isMissing && known.tools === "responses") return { tools: "unreasoned" };
  if (!known.tools && wire.optional.includes("reasoning_effort") && /\/responses|responses api/i.test(refusal.reason)) {
    return { tools: "responses" };
  }
  return (
    limitLesson(refusal, body, wire, known) ??
    (refusal.remedy === "change" ? fieldLesson(refusal, body, wire, known) : undefined)
  );
}
