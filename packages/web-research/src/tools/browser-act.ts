import { clip } from "@lyra/platform";
import {
  defineTool,
  joined,
  LyraError,
  mapContent,
  type Output,
  say,
  type Tool,
  type ToolContext,
  type Words,
  worded,
} from "@lyra/tool-schemas";
import * as schemas from "@lyra/tool-schemas/browser";
import type { JSHandle } from "puppeteer-core";
import type { DomNode } from "../browser/dom.ts";
import { aim, elementOf, fill } from "../browser/in-page-actions.ts";
import type { BrowserOptions } from "../browser/pool.ts";
import { type BrowserSession, type BrowserSessions, masked } from "../browser/sessions.ts";
import { type SignInStore, siteOf } from "../browser/sign-ins.ts";
import { labelOf, type PlacedControl } from "../browser/view.ts";
import { refuseBlocked } from "../net/blocklist.ts";
import { hostOf, webUrl } from "../net/web-url.ts";
import { currentPage, showPage } from "./browser-look.ts";
import { hostEffect } from "./visit.ts";

const STAY = "Stay signed in";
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

type Handle = JSHandle<DomNode> & { click(): Promise<void>; press(key: "Enter"): Promise<void> };

/** A control of the page that the model last saw, ready to be shown on a card. */
interface Target {
  session: BrowserSession;
  control: PlacedControl;
  /** `button "Book" on example.com` */
  named: Words;
  card: Words[];
  /** The hosts that get what is done to it. */
  hosts: string[];
  /** Acts on it if it is still what the card showed, and gives the page afterwards. */
  use(action: (element: Handle) => Promise<unknown>): Promise<Output>;
}

async function findTarget(
  sessions: BrowserSessions,
  options: BrowserOptions,
  context: ToolContext,
  number: number,
): Promise<Target> {
  const session = currentPage(sessions, context, options);
  const { tab, view } = session;
  const control = view.controls.get(number);
  if (!control) throw new LyraError("not_found", `The page has no control ${number}. See them with browser_read.`);
  const { site, target = "" } = control;
  const hidden = (words: Words): Words => mapContent(words, (text) => masked(session, text));
  const role = Object.hasOwn(ROLES, control.role) ? ROLES[control.role] : control.role;
  const named = hidden(say`${role} ${JSON.stringify(clip(control.name, 80))} on ${site.host}`);
  if (control.disabled) throw new LyraError("failed", `The ${named} is disabled. Fill in what it needs first.`);
  if (control.role === "file") throw new LyraError("blocked", "The browser cannot give files to a page.");
  if (!/^(https?:|javascript:|$)/.test(target)) {
    throw new LyraError("blocked", masked(session, `That leads to ${clip(target, 200)}, which is not a web address.`));
  }
  const onward = webUrl(target);
  for (const url of [site, onward ?? site]) refuseBlocked(url, options.blocklist?.());
  const domain = await siteOf(site);
  const question = tab.confirm.declined;
  const card = [
    say`Page: ${clip(view.url.href, 300)}`,
    site.host !== view.url.host && say`In a frame from ${site.host}`,
    onward && onward.href !== view.url.href && say`Leads to: ${clip(onward.href, 300)}`,
    session.signedIn.has(domain) && say`You are signed in to ${domain}.`,
    question !== undefined && say`If the page asks "${question}" again, the answer is OK.`,
  ].flatMap((line) => (line ? hidden(line) : []));

  const identity = (found?: PlacedControl): string =>
    JSON.stringify(found && [labelOf(found), found.target, found.site.origin]);
  const use: Target["use"] = (action) =>
    sessions.step(session, context, async (signal) => {
      const now = (await session.look()).controls.get(number);
      if (now?.registry !== control.registry || identity(now) !== identity(control)) {
        throw new LyraError(
          "conflict",
          `The page has changed, and the ${named} is gone. Nothing was done. Use browser_read.`,
        );
      }
      const element = (await control.registry.evaluateHandle(elementOf, number)) as unknown as Handle;
      Object.assign(tab.confirm, { approved: question, declined: undefined });
      await tab.after(() => action(element), signal).finally(() => Object.assign(tab.confirm, { approved: undefined }));
      return showPage(session, context);
    });
  return { session, control, named, card, hosts: [...new Set([site, onward ?? site].map(hostOf))], use };
}

export function browserClick(sessions: BrowserSessions, options: BrowserOptions): Tool {
  return defineTool(schemas.browserClick, async ({ element: number }, context) => {
    const { session, control, named, card, use } = await findTarget(sessions, options, context, number);
    if (control.role === "select")
      throw new LyraError("bad_arguments", "To choose, give the option's text to browser_type.");
    return worded({
      risk: "changes",
      summary: say`Click ${named}`,
      effects: [hostEffect("use-site", hostOf(control.site))],
      preview: {
        kind: "text",
        text: joined([...card, say`What a site does on a click cannot be undone from here.`], "\n"),
      },
      readsPrivate: session.isPrivate,
      run: () => use(async (element) => (await element.evaluate(aim)) && element.click()),
    });
  });
}

export function browserType(sessions: BrowserSessions, options: BrowserOptions): Tool {
  return defineTool(schemas.browserType, async ({ element: number, text, submit }, context) => {
    const target = await findTarget(sessions, options, context, number);
    const { session, control, named, card, hosts } = target;
    if (TAKES_NO_TEXT.test(control.role))
      throw new LyraError("bad_arguments", `The ${named} takes no text. Use browser_click.`);
    const isSecret = control.role === "password";
    const enter = (typed: string): Promise<Output> =>
      target.use(async (element) => {
        session.hasTyped = true;
        const problem = await element.evaluate(fill, typed, isSecret);
        if (problem)
          throw new LyraError("bad_arguments", `Nothing was typed into the ${named}. ${clip(problem, 2000)}`);
        if (submit) await element.press("Enter");
      });
    const andSend = submit ? say`, and press Enter` : "";
    const effects = [hostEffect("use-site", hostOf(control.site))];

    if (isSecret) {
      const { ask } = context;
      if (!ask)
        throw new LyraError(
          "unavailable",
          "Only the user can type a password, and nobody is here to ask. They can sign in from Lyra's chat, and choose to stay signed in.",
        );
      const warnings = [
        say`It goes to ${joined(hosts, " and ")}. The model does not see it, and Lyra does not keep it.`,
      ];
      if ([control.site.href, control.target].some((link) => link?.startsWith("http:")))
        warnings.push(say`The connection is not encrypted.`);
      return worded({
        risk: "changes",
        summary: say`Let you fill in ${named}${andSend}`,
        effects,
        preview: { kind: "text", text: joined([...card, ...warnings], "\n") },
        async run() {
          const question = [`Type it for the field "${masked(session, clip(control.name, 80))}".`, ...warnings].join(
            " ",
          );
          const typed = await ask(
            { title: `Password for ${control.site.host}`, question, secret: true },
            context.signal,
          );
          if (!typed)
            throw new LyraError("rejected", "The user typed no password.", { instruction: "Do not try another way." });
          session.secrets.push(typed.toWellFormed());
          session.isPrivate = true;
          await noteSignIn(session, await siteOf(control.site), context, options.signIns);
          return enter(typed);
        },
      });
    }

    const { privateData } = context.state;
    const warning = say`This text leaves the device: ${joined(hosts, " and ")} can read it as soon as it is typed.`;
    const taint = privateData ? [say`The model has read private data, and wrote this text itself.`] : [];
    return worded({
      risk: "changes",
      summary: say`Type ${JSON.stringify(clip(text, 60))} into ${named}${andSend}`,
      effects: [...effects, ...(privateData ? hosts.map((host) => hostEffect("send-private-data", host)) : [])],
      preview: { kind: "text", text: joined([warning, ...taint, ...card, say`Text: ${text}`], "\n") },
      readsPrivate: session.isPrivate,
      run: () => enter(text),
    });
  });
}

/** Asks once for each site whether to keep the sign-in. What there is to keep is saved after each step from then on. */
async function noteSignIn(
  { signedIn }: BrowserSession,
  site: string,
  { ask, signal }: ToolContext,
  store?: SignInStore,
): Promise<void> {
  if (signedIn.has(site)) return;
  const question = `Stay signed in to ${site} in later conversations? Its cookies would be kept on this device until you have them forgotten.`;
  const answer = store && (await ask?.({ question, options: ["Only this time", STAY] }, signal));
  const kept = answer?.trim().toLowerCase() === STAY.toLowerCase();
  if (kept) store?.set(site, { cookies: [], storage: {} });
  signedIn.set(site, { kept });
}
