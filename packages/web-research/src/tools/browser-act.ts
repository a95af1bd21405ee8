import { clip } from "@lyra/platform";
import {
  defineTool,
  joined,
  LyraError,
  type Output,
  say,
  spell,
  type Tool,
  type ToolContext,
  worded,
  wordedQuestion,
} from "@lyra/tool-schemas";
import * as schemas from "@lyra/tool-schemas/browser";
import { fill, heldInstead, whyUnfit } from "../browser/in-page-actions.ts";
import type { BrowserOptions } from "../browser/pool.ts";
import { type BrowserSession, type BrowserSessions, masked } from "../browser/sessions.ts";
import { type SignInStore, siteOf } from "../browser/sign-ins.ts";
import { hostOf } from "../net/web-url.ts";
import { type Acting, findTarget, type Target } from "./browser-target.ts";
import { hostEffect } from "./visit.ts";

const STAY = say`Stay signed in`;

async function click({ session }: Target, { point, settle }: Acting): Promise<void> {
  const { mouse } = session.tab.page();
  // The mouse's arrival may open a menu over the control, or move it.
  const first = await point();
  await mouse.move(first.x, first.y);
  const { x, y } = await point();
  await settle(() => mouse.click(x, y));
}

async function type({ session, control, named }: Target, acting: Acting, text: string, submit = false): Promise<void> {
  const { element, settle } = acting;
  const isSecret = control.role === "password";
  session.hasTyped = true;
  let problem: string | undefined;
  // A field that did not keep the text may still have sent its form, so the page settles before that is reported.
  await settle(async () => {
    problem = (await element.evaluate(whyUnfit, text)) ?? (await element.evaluate(fill, text, isSecret));
  });
  if (problem) throw new LyraError("bad_arguments", `The ${named} did not take the text. ${clip(problem, 2000)}`);
  if (acting.isOver()) return;
  // A script may format the text a moment later. A page that has moved on has no field to ask.
  const held = await element.evaluate(heldInstead, text).catch(() => null);
  if (held === null) return;
  if (held !== undefined) {
    const now = isSecret ? "" : `, and now holds ${JSON.stringify(clip(held, 2000))}`;
    const unsent = submit ? " Enter was not pressed." : "";
    throw new LyraError("conflict", `The ${named} was altered by the page after the text was typed${now}.${unsent}`);
  }
  if (!submit) return;
  await acting.point();
  await acting.checkForm("The text was typed, and Enter was not pressed.");
  await settle(() => element.press("Enter"));
}

export function browserClick(sessions: BrowserSessions, options: BrowserOptions): Tool {
  return defineTool(schemas.browserClick, async ({ element: number }, context) => {
    const target = await findTarget(sessions, options, context, number, {});
    const { session, control, named, card } = target;
    return worded({
      risk: "changes",
      summary: say`Click ${named}`,
      effects: [hostEffect("use-site", hostOf(control.site))],
      preview: {
        kind: "text",
        text: joined([...card, say`What a site does on a click cannot be undone from here.`], "\n"),
      },
      readsPrivate: session.isPrivate,
      run: () => target.use((acting) => click(target, acting)),
    });
  });
}

export function browserType(sessions: BrowserSessions, options: BrowserOptions): Tool {
  return defineTool(schemas.browserType, async ({ element: number, text, submit }, context) => {
    const isSecret = sessions.find(context)?.view?.controls.get(number)?.role === "password";
    const target = await findTarget(sessions, options, context, number, { text: isSecret ? "" : text, enter: submit });
    const { session, control, named, card, hosts } = target;
    const enter = (typed: string): Promise<Output> => target.use((acting) => type(target, acting, typed, submit));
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
          const field = say`Type it for the field "${masked(session, clip(control.name, 80))}".`;
          const how = { title: say`Password for ${control.site.host}`, secret: true };
          const typed = await ask(wordedQuestion(joined([field, ...warnings], " "), how), context.signal);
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
      preview: { kind: "text", text: joined([warning, ...taint, say`Text: ${text}`, ...card], "\n") },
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
  const question = say`Stay signed in to ${site} in later conversations? Its cookies would be kept on this device until you have them forgotten.`;
  const answer = store && (await ask?.(wordedQuestion(question, { options: [say`Only this time`, STAY] }), signal));
  const kept = answer?.trim().toLowerCase() === spell(STAY).toLowerCase();
  if (kept) store?.set(site, { cookies: [], storage: {} });
  signedIn.set(site, { kept });
}
