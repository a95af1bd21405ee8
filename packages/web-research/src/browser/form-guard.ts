import { setTimeout as sleep } from "node:timers/promises";
import type { Frame, HTTPRequest } from "puppeteer-core";
import {
  ADDRESS,
  changedFields,
  isSame,
  jsonAdditions,
  keyOf,
  type Rewrites,
  resourceDifferences,
  scriptDifferences,
  submissionDifferences,
  type Values,
  valuesOf,
} from "./form-values.ts";
import type { Field, Form } from "./in-page-form.ts";
import { readRequest, type Sent, urlValues } from "./request-values.ts";

// A page that waits for a synchronous request cannot answer.
const PAGE_WAIT_MS = 5000;
const MOST_KEPT = 50;
// A shorter text is in many addresses by chance.
const SHORTEST_TRACED = 6;

interface FormGuardOptions {
  /** What the card showed. */
  form: Form;
  rewrites: Rewrites;
  frame: Frame;
  origin: string;
  /** The step presses a button or Enter. Typing and ticking often fill other fields in, as with a total. */
  presses: boolean;
  /** Whether a script's GET counts as sending. Choosing from a list of suggestions looks things up with one. */
  checksReads: boolean;
  readFields(): Promise<Field[]>;
  /** Whether the card named this URL's site. */
  isOwnSite(url: URL): Promise<boolean>;
  onStopped(differences: Values, request: HTTPRequest): void;
  /** A picture from another site was not loaded, since its address had a field's text. */
  onWithheld(request: HTTPRequest): void;
}

/** Holds a page's requests to the values that a card showed, from its step until the next one or another page. */
export interface FormGuard {
  allows(request: HTTPRequest): Promise<boolean>;
  /** The requests that it let through, of those that could have sent the form. */
  passed: HTTPRequest[];
  /** One of them loaded a page, or had the form's values. */
  hasSent(): boolean;
}

function addressOf(link: string, isPost: boolean): string {
  const { origin, pathname, search } = new URL(link);
  return origin + pathname + (isPost ? search : "");
}

/** A picture, a script or the like, which can carry values only in its address. */
export const isResource = (request: HTTPRequest): boolean =>
  request.method() === "GET" && !/^(document|xhr|fetch|ping|eventsource)$/.test(request.resourceType());

export function guardForm(options: FormGuardOptions): FormGuard {
  const { form, frame, origin } = options;
  const { fields, submission } = form;
  // What is learnt from here on has not been on a card.
  const rewrites = new Map(options.rewrites);
  const passed: HTTPRequest[] = [];
  const known = valuesOf(fields.filter(({ values }) => values.some(Boolean)));
  const shownValues = new Set(fields.flatMap(({ values }) => values).filter(Boolean));
  // Hidden fields that have gone out as shown. A page may renew those, as it does a token.
  const spent = new Set<string>();
  let hasSent = false;
  let hasLeft = false;
  // Pictures that are asked for together share one look at the fields.
  let reading: Promise<Field[] | undefined> | undefined;
  // The card gives the page's address.
  const pageValues = URL.canParse(frame.url()) ? urlValues(frame.url()) : [];
  const texts = fields.flatMap(({ kind, values }) => (kind === "text" || kind === "secret" ? values : []));
  const traced = new Set(texts.filter((text) => text.length >= SHORTEST_TRACED));

  const replacesPage = (request: HTTPRequest): boolean =>
    request.isNavigationRequest() && (request.frame() === frame || !request.frame()?.parentFrame());

  function isSubmission(request: HTTPRequest, { values }: Sent): boolean {
    if (!request.isNavigationRequest()) return false;
    const url = new URL(request.url());
    const hasField = fields.some(({ name }) => values.has(name));
    if (request.method() !== "GET") return hasField || (!hasSent && (replacesPage(request) || url.origin === origin));
    if (!submission) return false;
    const isAction = !submission.isPost && addressOf(url.href, false) === addressOf(submission.url, false);
    return hasSent ? isAction && hasField : isAction || (hasField && url.origin !== origin);
  }

  function checkSubmission(request: HTTPRequest, { values }: Sent): Values {
    const differences = submissionDifferences(fields, rewrites, values);
    const address = [addressOf(request.url(), request.method() !== "GET")];
    const approved = rewrites.get(ADDRESS) ?? (submission && [addressOf(submission.url, submission.isPost)]);
    if (Array.isArray(approved) && !isSame(approved, address)) differences.set(ADDRESS, address);
    return differences;
  }

  /** A script may send a field under any name, so this looks at the fields themselves. */
  async function checkFields(request: HTTPRequest, { values }: Sent): Promise<Values> {
    const read = (): Promise<Field[] | undefined> => options.readFields().catch(() => undefined);
    if (isResource(request))
      reading ??= read().finally(() => {
        reading = undefined;
      });
    const now =
      (await Promise.race([isResource(request) ? reading : read(), sleep(PAGE_WAIT_MS, undefined, { ref: false })])) ??
      fields;
    const changed = changedFields(fields, now, rewrites);
    const groups = Map.groupBy(now, keyOf);
    const sent = new Set([...values.values(), urlValues(request.url())].flat());
    // Pages empty a form as they send it.
    const wasReset = now.some((field) => field.kind === "text" && field.isDefault && changed.has(keyOf(field)));
    return new Map(
      changed.entries().filter(([key, held]) => {
        const group = groups.get(key) ?? [];
        const rewritten = rewrites.get(key);
        if (group.some(({ kind }) => kind === "secret") || (Array.isArray(rewritten) && isSame(rewritten, held)))
          return false;
        const shown = group.filter(({ kind }) => kind !== "hidden");
        if (shown.length === 0 && (spent.has(key) || (hasSent && !known.has(key)))) return false;
        if (held.some((value) => value && sent.has(value) && !shownValues.has(value))) return true;
        const isAltered = options.presses && shown.some(({ isDefault }) => !(wasReset && isDefault));
        return isAltered && !hasSent && request.method() !== "GET" && fields.some((field) => keyOf(field) === key);
      }),
    );
  }

  /** What a script has added to the form's own data. */
  function additions({ formNames, values, isJson, leaves }: Sent): Values {
    if (isJson) return jsonAdditions(fields, rewrites, leaves, pageValues);
    const names = new Set(fields.map(keyOf));
    const added = formNames.some((name) => names.has(name)) ? formNames.filter((name) => !names.has(name)) : [];
    const isNew = (value: string): boolean => !!value && !shownValues.has(value);
    return new Map(
      values.entries().filter(([name, all]) => added.includes(name) && !rewrites.has(name) && all.some(isNew)),
    );
  }

  async function check(request: HTTPRequest, sent: Sent): Promise<Values> {
    if (isSubmission(request, sent)) return checkSubmission(request, sent);
    const isRead = request.method() === "GET";
    if (fields.length === 0 || (isRead && (hasSent || !options.checksReads))) return new Map();
    const compared = fields.filter((field) => field.kind !== "hidden" || !spent.has(keyOf(field)));
    const differences = isResource(request)
      ? resourceDifferences(compared, rewrites, sent.values)
      : scriptDifferences(compared, rewrites, sent.values, sent.isJson);
    if (options.presses && !hasSent) for (const [name, values] of additions(sent)) differences.set(name, values);
    // A page that is being left does not answer.
    return differences.size > 0 || request.isNavigationRequest() ? differences : checkFields(request, sent);
  }

  return {
    passed,
    hasSent: () => hasSent,
    async allows(request) {
      if (hasLeft || request.redirectChain().length > 0 || !request.url().startsWith("http")) return true;
      const isTracking = request.resourceType() === "image" && urlValues(request.url()).some((one) => traced.has(one));
      if (isTracking && !(await options.isOwnSite(new URL(request.url())))) {
        options.onWithheld(request);
        return false;
      }
      // Typing and ticking load pictures of what was chosen.
      if (isResource(request) && !options.presses) return true;
      const sent = await readRequest(request, form.charset);
      const differences = await check(request, sent);
      if (differences.size > 0) {
        options.onStopped(differences, request);
        return false;
      }
      if (isResource(request)) return true;
      const hasValues = sent.values.values().some((values) => values.some((value) => shownValues.has(value)));
      hasLeft ||= replacesPage(request);
      // A beacon reports on a form, and does not send it.
      const isPost = request.method() !== "GET" && request.resourceType() !== "ping";
      hasSent ||= hasLeft || isSubmission(request, sent) || (hasValues && isPost);
      if (isPost) for (const [key, values] of known) if (isSame(values, sent.values.get(key))) spent.add(key);
      if (passed.length < MOST_KEPT && (hasLeft || hasValues || request.method() !== "GET")) passed.push(request);
      return true;
    },
  };
}
