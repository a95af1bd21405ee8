import { clip } from "@lyra/platform";
import { LyraError, mapContent, type Output, say, type ToolContext, type Words } from "@lyra/tool-schemas";
import type { HTTPRequest, JSHandle } from "puppeteer-core";
import type { DomNode } from "../browser/dom.ts";
import { type FormGuard, guardForm, isResource } from "../browser/form-guard.ts";
import { changedFields, keyOf, noteRewrites, type Rewrites } from "../browser/form-values.ts";
import { elementOf, leadsAway, whyUnfit } from "../browser/in-page-actions.ts";
import { type Form, type FormAction, readForm, readProblems, watchForms } from "../browser/in-page-form.ts";
import type { Point } from "../browser/in-page-reach.ts";
import type { BrowserOptions } from "../browser/pool.ts";
import { reach } from "../browser/reach.ts";
import { type BrowserSession, type BrowserSessions, masked } from "../browser/sessions.ts";
import { siteOf } from "../browser/sign-ins.ts";
import { labelOf, type PlacedControl } from "../browser/view.ts";
import { refuseBlocked } from "../net/blocklist.ts";
import { hostOf, webUrl } from "../net/web-url.ts";
import { describeDifferences, formLines } from "./browser-form-card.ts";
import { currentPage, showPage } from "./browser-look.ts";

const ROLES: Record<string, Words> = {
  button: say`button`,
  link: say`link`,
  textbox: say`textbox`,
  password: say`password`,
  checkbox: say`checkbox`,
  radio: say`radio`,
  select: say`select`,
};
const TAKES_NO_TEXT = /^(button|link|checkbox|radio|switch|tab|option|treeitem|menuitem\w*)$/;
const AGAIN = "If that is what the user wants, do the same again: the card will show the new values.";

type Handle = JSHandle<DomNode> & { press(key: "Enter"): Promise<void> };

/** What an approved step works with. */
export interface Acting {
  element: Handle;
  /** Does something to the page, and waits for what follows. */
  settle(action: () => Promise<unknown>): Promise<void>;
  /** Throws if a person could not reach the control. */
  point(): Promise<Point>;
  /** Throws if the fields are not as the card showed them. `outcome` says what was done until then. */
  checkForm(outcome: string): Promise<void>;
  /** The control's document is gone or going, or the form has been sent or stopped. */
  isOver(): boolean;
}

/** A control of the page that the model last saw, ready to be shown on a card. */
export interface Target {
  session: BrowserSession;
  control: PlacedControl;
  /** `button "Book" on example.com` */
  named: Words;
  card: Words[];
  /** The hosts that get what is done to it. */
  hosts: string[];
  /** Acts on it if it is still what the card showed, and gives the page afterwards. */
  use(action: (acting: Acting) => Promise<unknown>): Promise<Output>;
}

function refuseUnsuited(control: PlacedControl, named: Words, { text }: FormAction): void {
  const { role, disabled, target = "" } = control;
  if (role === "scrollable") throw new LyraError("bad_arguments", "That is an area to scroll. Use browser_scroll.");
  if (disabled) throw new LyraError("failed", `The ${named} is disabled. Fill in what it needs first.`);
  if (role === "file") throw new LyraError("blocked", "The browser cannot give files to a page.");
  if (!/^(https?:|javascript:|$)/.test(target))
    throw new LyraError("blocked", `That leads to ${clip(target, 200)}, which is not a web address.`);
  if (text === undefined && role === "select")
    throw new LyraError("bad_arguments", "To choose, give the option's text to browser_type.");
  if (text !== undefined && TAKES_NO_TEXT.test(role))
    throw new LyraError("bad_arguments", `The ${named} takes no text. Use browser_click.`);
}

/** What the page sent in place of the fields, the last time that this same step was tried. */
function rewritesOf(session: BrowserSession, { registry, number, state }: PlacedControl, step: FormAction): Rewrites {
  const key = JSON.stringify([number, step]);
  if (session.lastStep?.registry !== registry || session.lastStep.key !== key)
    session.lastStep = { registry, key, rewrites: [new Map(), new Map()] };
  return session.lastStep.rewrites[step.text === undefined && state.endsWith("checked") ? 1 : 0];
}

/** Whether stopping these requests kept the step from its purpose. A report to another site, beside it, does not. */
async function failsStep(held: HTTPRequest[], guard: FormGuard, presses: boolean, own: URL[]): Promise<boolean> {
  if (held.some((request) => request.isNavigationRequest()) || (presses && !guard.hasSent())) return true;
  if (guard.passed.some((request) => request.isNavigationRequest())) return false;
  const ownSites = await Promise.all(own.map(siteOf));
  const sites = await Promise.all(
    held.filter((request) => !isResource(request)).map((request) => siteOf(new URL(request.url()))),
  );
  return sites.some((site) => ownSites.includes(site));
}

/** Tells whether the form went, where the page or its site refused it. Throws if the browser did. */
async function reportRefusal(
  { tab }: BrowserSession,
  { registry }: PlacedControl,
  element: Handle,
  { submission }: Form,
  guard: FormGuard,
): Promise<void> {
  for (const request of guard.passed.filter((one) => !one.isNavigationRequest())) {
    const status = request.response()?.status() ?? 0;
    const { host } = new URL(request.url());
    if (status >= 400) tab.note(`${host} answered HTTP ${status} to what the page sent.`);
    else if (!status && request.failure()) tab.note(`What the page sent to ${host} got no answer.`);
  }
  if (guard.passed.some((request) => request.isNavigationRequest())) return;
  const { invalid = [], shown = [] } = (await registry.evaluate(readProblems, element).catch(() => undefined)) ?? {};
  if (invalid.length === 0 && guard.hasSent()) return;
  if (invalid.length > 0 && guard.passed.length === 0)
    throw new LyraError("failed", `The form was not sent, as the page refused it. ${clip(invalid.join(" "), 1500)}`);
  const reasons = clip([...new Set([...invalid, ...shown])].join(" "), 1500);
  if (reasons && (submission || invalid.length > 0))
    tab.note(`${guard.passed.length > 0 ? "The page objects:" : "The form was not sent."} ${reasons}`);
  else if (submission && guard.passed.length === 0)
    tab.note("The form was not sent so far: no request for it was seen. The page may say why.");
}

export async function findTarget(
  sessions: BrowserSessions,
  options: BrowserOptions,
  context: ToolContext,
  number: number,
  step: FormAction,
): Promise<Target> {
  const session = currentPage(sessions, context, options);
  const { tab, view } = session;
  const control = view.controls.get(number);
  if (!control) throw new LyraError("not_found", `The page has no control ${number}. See them with browser_read.`);
  const { site, registry, frame } = control;
  const hidden = (words: Words): Words => mapContent(words, (text) => masked(session, text));
  const role = Object.hasOwn(ROLES, control.role) ? ROLES[control.role] : control.role;
  const named = hidden(say`${role} ${JSON.stringify(clip(control.name, 80))} on ${site.host}`);
  const presses = step.text === undefined ? /^(button|link)$/.test(control.role) : !!step.enter;
  const rewrites = rewritesOf(session, control, step);

  const identity = (found?: PlacedControl): string =>
    JSON.stringify(found && [labelOf(found), found.target, found.site.origin]);
  const locate = async (): Promise<Handle> => {
    const now = (await session.look()).controls.get(number);
    if (now?.registry !== registry || identity(now) !== identity(control)) {
      const problem = `The page has changed, and the ${named} is gone. Nothing was done. Use browser_read.`;
      throw new LyraError("conflict", problem);
    }
    refuseUnsuited(now, named, step);
    return (await registry.evaluateHandle(elementOf, number)) as unknown as Handle;
  };
  const pointOf = async (element: Handle): Promise<Point> => {
    const found = await reach(element, frame);
    if (typeof found !== "string") return found;
    const next = found.startsWith("is covered") ? "Deal with that first" : "A person could not use it";
    throw new LyraError("failed", `The ${named} ${found}. Nothing was done. ${next}; see browser_read.`);
  };
  const formOf = async (element: Handle, planned?: FormAction): Promise<Form> => {
    const isPlainLink = control.role === "link" && (await element.evaluate(leadsAway));
    return isPlainLink ? { fields: [], charset: "utf-8" } : registry.evaluate(readForm, element, planned);
  };

  const form = await sessions.step(session, context, async () => {
    const element = await locate();
    await pointOf(element);
    const problem = step.text !== undefined && (await element.evaluate(whyUnfit, step.text));
    if (problem) throw new LyraError("bad_arguments", `Nothing was typed into the ${named}. ${problem}`);
    return formOf(element, step);
  });
  // The card may wait for longer than an unused page is kept.
  sessions.require(context);

  const onward = webUrl(form.submission?.url ?? control.target ?? "");
  for (const url of [site, onward ?? site]) refuseBlocked(url, options.blocklist?.());
  const domain = await siteOf(site);
  const question = tab.confirm.declined;
  const approved = new Map(rewrites);
  const card = [
    say`Page: ${clip(view.url.href, 300)}`,
    site.host !== view.url.host && say`In a frame from ${site.host}`,
    onward && onward.href !== view.url.href && say`Leads to: ${clip(onward.href, 300)}`,
    session.signedIn.has(domain) && say`You are signed in to ${domain}.`,
    question !== undefined && say`If the page asks "${question}" again, the answer is OK.`,
    ...formLines(form, approved),
  ].flatMap((line) => (line ? hidden(line) : []));

  async function checkForm(element: Handle, outcome: string): Promise<void> {
    const now = await formOf(element, step);
    const changed = changedFields(form.fields, now.fields, approved);
    if (changed.size === 0) return;
    // The next card reads the fields afresh. Only a hidden one that never stays the same needs remembering.
    const hiddenKeys = now.fields.filter(({ kind }) => kind === "hidden").map(keyOf);
    noteRewrites(rewrites, form.fields, new Map(changed.entries().filter(([key]) => hiddenKeys.includes(key))));
    const differences = describeDifferences(form.fields, changed);
    throw new LyraError("conflict", `The form is not as the card showed it: ${differences}. ${outcome} ${AGAIN}`);
  }

  const use: Target["use"] = (action) =>
    sessions.step(session, context, async (signal) => {
      const element = await locate();
      await pointOf(element);
      if (presses) await checkForm(element, "Nothing was done.");
      let stopped: string | undefined;
      const held: HTTPRequest[] = [];
      let isRunning = true;
      const guard = guardForm({
        form,
        rewrites: approved,
        frame,
        origin: site.origin,
        presses,
        checksReads: !/^(option|tab|treeitem|menuitem)$/.test(control.role),
        readFields: async () => (await formOf(element)).fields,
        isOwnSite: async (url) => (await Promise.all([site, onward ?? site].map(siteOf))).includes(await siteOf(url)),
        onWithheld: (request) =>
          tab.note(`A picture from ${new URL(request.url()).host} was not loaded, as its address had the form's text.`),
        onStopped(differences, request) {
          const { host } = new URL(request.url());
          held.push(request);
          noteRewrites(rewrites, form.fields, differences);
          const how = describeDifferences(form.fields, differences);
          stopped = `A request to ${host} was stopped, as it was not what the card showed: ${how}.`;
          if (!isRunning) tab.note(stopped);
        },
      });
      await registry.evaluate(watchForms, element);
      tab.guard(guard.allows);
      Object.assign(tab.confirm, { approved: question, declined: undefined });
      try {
        await action({
          element,
          settle: (act) => tab.after(act, signal),
          point: () => pointOf(element),
          checkForm: (outcome) => checkForm(element, outcome),
          isOver: () => !!stopped || guard.passed.some((request) => request.isNavigationRequest()),
        });
      } finally {
        tab.confirm.approved = undefined;
        isRunning = false;
      }
      const others = guard.passed.length > 0 && "Other requests went out, so check what arrived before trying again.";
      if (stopped && (await failsStep(held, guard, presses, [site, onward ?? site])))
        throw new LyraError("conflict", `${stopped} ${others || "The form was not sent."} ${AGAIN}`);
      if (stopped) tab.note(`${stopped} ${others || "The form was not sent. The next card will show the new values."}`);
      else rewrites.clear();
      if (presses) await reportRefusal(session, control, element, form, guard);
      return showPage(session, context);
    });
  return { session, control, named, card, hosts: [...new Set([site, onward ?? site].map(hostOf))], use };
}
