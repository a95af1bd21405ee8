import {
  defineTool,
  joined,
  LyraError,
  type Output,
  say,
  type Tool,
  type ToolContext,
  worded,
} from "@lyra/tool-schemas";
import * as schemas from "@lyra/tool-schemas/browser";
import type { JSHandle } from "puppeteer-core";
import type { DomNode } from "../browser/dom.ts";
import { elementOf, scroll } from "../browser/in-page-actions.ts";
import type { Control } from "../browser/in-page-controls.ts";
import type { BrowserOptions } from "../browser/pool.ts";
import { type BrowserSession, type BrowserSessions, masked } from "../browser/sessions.ts";
import { restoreSignIn, siteOf } from "../browser/sign-ins.ts";
import type { PlacedControl } from "../browser/view.ts";
import { refuseBlocked } from "../net/blocklist.ts";
import { parseUrlArgument } from "../net/web-url.ts";
import { isPlaceholder, isSignInWall } from "../reader/walls.ts";
import { pieceOf } from "./pieces.ts";
import { rememberRead, rememberSupplied } from "./provenance.ts";
import { hostEffect, planVisit } from "./visit.ts";

const hasMoreBelow = ({ role, state }: Control): boolean => role === "scrollable" && state.endsWith("below");

/** The page as the model gets it. A later piece comes from the same look as the first. */
export async function showPage(session: BrowserSession, { state }: ToolContext, offset = 0): Promise<Output> {
  const { tab } = session;
  const view = offset > 0 && session.view ? session.view : await session.look();
  session.view = view;
  const [url, title, text] = [view.url.href, view.title, view.text].map((part) => masked(session, part)) as [
    string,
    string,
    string,
  ];
  const roles = [...view.controls.values()].map(({ role }) => role);
  const prose = text.replace(/^\d+\. \w+ ".*\n?/gm, "");
  const wall = { title, prose, hasPassword: roles.includes("password"), hasField: roles.includes("textbox") };
  const lacks = [
    tab.status() >= 400 && `The site answered HTTP ${tab.status()}.`,
    isPlaceholder(text) && "The page shows nothing yet. Try browser_read or browser_screenshot.",
    isSignInWall(wall) && "This is a sign-in page.",
  ].filter(Boolean);
  if (lacks.length === 0) rememberRead(state, [view.url]);
  const hints = [
    view.dialog !== undefined && `A dialog is in front of the page: ${JSON.stringify(view.dialog)}.`,
    (view.goesOn || [...view.controls.values()].some(hasMoreBelow)) && "More may load with browser_scroll.",
  ].filter(Boolean);
  const note = masked(session, [...lacks, ...tab.takeNotes(), ...hints].join(" "));
  // The page may repeat what the model typed, so an address in its text is not known to be the page's own.
  return { content: { url, title, ...pieceOf(text, offset, session.hasTyped ? {} : state), ...(note && { note }) } };
}

export function browserOpen(sessions: BrowserSessions, options: BrowserOptions): Tool {
  return defineTool(schemas.browserOpen, async (args, context) => {
    const url = parseUrlArgument(args.url);
    // Applications keep their place in the fragment, and their scripts can read it.
    url.hash = new URL(args.url.trim()).hash;
    const wroteFragment = url.hash && !context.state.typedUrls?.some((typed) => typed.endsWith(url.hash));
    const { approved, effects, warnings } = await planVisit(
      url,
      context,
      options,
      wroteFragment ? say`this URL's fragment` : undefined,
    );
    const site = await siteOf(url);
    const isSignedIn = !!(sessions.find(context)?.signedIn.has(site) || options.signIns?.get(site));
    if (isSignedIn) {
      effects.push(hostEffect("use-sign-in", site));
      warnings.push(say`You are signed in to ${site}, so the model will see what you would.`);
    }
    const readsPrivate = approved.length > 0 || isSignedIn;
    return worded({
      risk: warnings.length > 0 ? "sensitive" : "safe",
      summary: say`Open ${url.href} in the browser`,
      effects,
      preview: warnings.length > 0 ? { kind: "text", text: joined([url.href, ...warnings], "\n") } : undefined,
      readsPrivate,
      async run() {
        rememberSupplied(context.state, [url]);
        const session = await sessions.open(context);
        return sessions.step(session, context, async (signal) => {
          session.isPrivate ||= readsPrivate;
          session.view = undefined;
          const stored = isSignedIn && !session.signedIn.has(site) && options.signIns?.get(site);
          if (stored) {
            await restoreSignIn(session.tab, stored);
            session.signedIn.set(site, { kept: true });
          }
          await session.tab.go(url, approved, signal);
          return showPage(session, context);
        });
      },
    });
  });
}

/** The conversation's page, unless its site has been blocked since it was opened. */
export function currentPage(
  sessions: BrowserSessions,
  context: ToolContext,
  options: BrowserOptions,
): ReturnType<BrowserSessions["require"]> {
  const session = sessions.require(context);
  refuseBlocked(session.view.url, options.blocklist?.());
  return session;
}

export function browserRead(sessions: BrowserSessions, options: BrowserOptions): Tool {
  return defineTool(schemas.browserRead, ({ offset }, context) => {
    const session = currentPage(sessions, context, options);
    return worded({
      risk: "safe",
      summary: say`Read the page of ${session.view.url.host}`,
      effects: [],
      readsPrivate: session.isPrivate,
      run: () => sessions.step(session, context, () => showPage(session, context, offset)),
    });
  });
}

export function browserScroll(sessions: BrowserSessions, options: BrowserOptions): Tool {
  return defineTool(schemas.browserScroll, ({ element: number, screens }, context) => {
    const session = currentPage(sessions, context, options);
    const { tab, view } = session;
    const areas = [...view.controls.values()].filter(({ role }) => role === "scrollable");
    const chosen = areas.find((area) => area.number === number);
    if (number !== undefined && !chosen)
      throw new LyraError("bad_arguments", `${number} is no scrollable area. Leave element out to scroll the page.`);

    async function move(area?: PlacedControl): Promise<boolean> {
      if (!area) return tab.page().evaluate(scroll, undefined, screens || undefined);
      const found = await area.registry.evaluateHandle(elementOf, area.number).catch(() => undefined);
      const element = found?.asElement() as JSHandle<DomNode> | null | undefined;
      if (!element) throw new LyraError("conflict", "The page has changed, and that area is gone. Use browser_read.");
      return element.evaluate(scroll, screens || undefined);
    }
    async function run(signal: AbortSignal): Promise<Output> {
      // Many applications keep the page still, and scroll a part of it.
      const inner = (screens ?? 0) < 0 ? areas.find(({ state }) => state.includes("above")) : areas.find(hasMoreBelow);
      await tab.after(async () => {
        const hasMoved = (await move(chosen)) || (!chosen && inner && (await move(inner)));
        if (!hasMoved) tab.note("It scrolls no further.");
      }, signal);
      return showPage(session, context);
    }
    return worded({
      risk: "safe",
      summary: say`Scroll the page of ${view.url.host}`,
      effects: [],
      readsPrivate: session.isPrivate,
      run: () => sessions.step(session, context, run),
    });
  });
}

export function browserScreenshot(sessions: BrowserSessions, options: BrowserOptions): Tool {
  return defineTool(schemas.browserScreenshot, (_args, context) => {
    const session = currentPage(sessions, context, options);
    async function capture(): Promise<Output> {
      const { url, title, text } = await session.look();
      if (masked(session, text) !== text) {
        throw new LyraError(
          "blocked",
          "The page shows what the user typed in secret. Use browser_read, which masks it.",
        );
      }
      const data = await session.tab.page().screenshot({ type: "jpeg", quality: 80, encoding: "base64" });
      const content = { url: masked(session, url.href), title: masked(session, title) };
      return { content, media: [{ mime_type: "image/jpeg", data }] };
    }
    return worded({
      risk: "safe",
      summary: say`Look at the page of ${session.view.url.host}`,
      effects: [],
      readsPrivate: session.isPrivate,
      run: () => sessions.step(session, context, capture),
    });
  });
}

export function browserClose(sessions: BrowserSessions): Tool {
  return defineTool(schemas.browserClose, (_args, context) =>
    worded({
      risk: "safe",
      summary: say`Close the browser's page`,
      effects: [],
      async run() {
        const wasOpen = sessions.find(context);
        await sessions.close(context);
        return { content: wasOpen ? "Closed." : "No page was open." };
      },
    }),
  );
}
