import { codeOf, messageOf, notePrivate } from "@lyra/platform";
import { LyraError, type ToolContext } from "@lyra/tool-schemas";
import { untilAborted, withTimeLimit } from "../net/time-limit.ts";
import type { Rewrites } from "./form-values.ts";
import type { BrowserOptions, Pool } from "./pool.ts";
import { captureSignIn } from "./sign-ins.ts";
import type { Tab } from "./tab.ts";
import { type View, viewer } from "./view.ts";

const MOST_SESSIONS = 4;
// A person may take a while over a card, and the half-filled form should still be there.
const PATIENCE = 6;
// Masking a shorter one would garble the page, and give it away by where it struck.
const SHORTEST_SECRET = 4;

/** One conversation's use of the browser. */
export interface BrowserSession {
  tab: Tab;
  look(): Promise<View>;
  /** What the model was last shown. */
  view?: View;
  /** It has been signed in, or at a private address. */
  isPrivate: boolean;
  hasTyped?: boolean;
  /** The last click or typing that was planned, and what the page sent for it in place of its fields. */
  lastStep?: { registry: unknown; key: string; rewrites: [whenUnticked: Rewrites, whenTicked: Rewrites] };
  /** The sites that it is signed in to, and whether that is stored. */
  signedIn: Map<string, { kept: boolean }>;
  /** What the person typed, to keep it out of whatever a page gives back. */
  secrets: string[];
}

export interface BrowserSessions {
  find(context: ToolContext): BrowserSession | undefined;
  /** As `find`, for a call that needs a page and may now wait for the person. */
  require(context: ToolContext): BrowserSession & { view: View };
  open(context: ToolContext): Promise<BrowserSession>;
  /** Runs one step on a page, after those before it and within the time limit. A hung page is closed. */
  step<Result>(
    session: BrowserSession,
    context: ToolContext,
    work: (signal: AbortSignal) => Promise<Result>,
  ): Promise<Result>;
  close(context: ToolContext): Promise<void>;
}

/** The text without what the person typed, also as a URL or a quoted value would spell it. */
export function masked({ secrets }: BrowserSession, text: string): string {
  const spellings = (secret: string): string[] => [
    new URLSearchParams({ "": secret }).toString().slice(1),
    encodeURIComponent(secret),
    new URL(`http://x/?${secret.replaceAll("#", "%23")}`).search.slice(1),
    JSON.stringify(secret).slice(1, -1),
    secret,
    secret.replace(/\s+/g, " ").trim(),
  ];
  const forms = secrets.flatMap(spellings).filter(({ length }) => length >= SHORTEST_SECRET);
  return forms.reduce((rest, form) => rest.replaceAll(form, "[secret]"), text);
}

export function createSessions(
  pool: Pool,
  { signIns, idleSeconds = 600, timeoutSeconds = 45 }: BrowserOptions,
): BrowserSessions {
  const open = new Map<string, BrowserSession & { idle?: NodeJS.Timeout; queue?: Promise<unknown> }>();
  const keyOf = ({ conversation = "" }: ToolContext): string => conversation;

  async function end(key: string): Promise<void> {
    const session = open.get(key);
    open.delete(key);
    clearTimeout(session?.idle);
    await session?.tab.close();
  }

  function keepFor(key: string, seconds: number): void {
    const session = open.get(key);
    if (!session) return;
    clearTimeout(session.idle);
    session.idle = setTimeout(() => end(key), seconds * 1000).unref();
    open.delete(key);
    open.set(key, session);
  }

  function find(context: ToolContext): BrowserSession | undefined {
    const session = open.get(keyOf(context));
    const wasForgotten = session?.signedIn.entries().some(([site, { kept }]) => kept && !signIns?.get(site));
    if (session?.tab.context.browser().connected && !wasForgotten) return session;
    void end(keyOf(context));
  }

  const noPage = (): LyraError =>
    new LyraError("not_found", "No page is open: the browser closes when it is idle or Lyra ends. Use browser_open.");

  async function saveSignIns({ tab, signedIn }: BrowserSession): Promise<void> {
    for (const [site, { kept }] of signedIn) {
      const before = kept ? signIns?.get(site) : undefined;
      const now = before && (await captureSignIn(tab, site, before));
      // The person may have had it forgotten meanwhile.
      if (now && JSON.stringify(now) !== JSON.stringify(before) && signIns?.get(site)) signIns.set(site, now);
    }
  }

  return {
    find,
    require(context) {
      const session = find(context);
      if (!session?.view) throw noPage();
      keepFor(keyOf(context), idleSeconds * PATIENCE);
      return session as BrowserSession & { view: View };
    },
    async open(context) {
      const known = find(context);
      if (known) return known;
      const tab = await pool.openTab();
      // Sub-agents share their conversation's page, and one may have been quicker.
      const rival = find(context);
      if (rival) return tab.close().then(() => rival);
      const session: BrowserSession = { tab, look: viewer(tab), isPrivate: false, signedIn: new Map(), secrets: [] };
      open.set(keyOf(context), session);
      keepFor(keyOf(context), idleSeconds);
      for (const oldest of [...open.keys()].slice(0, -MOST_SESSIONS)) void end(oldest);
      return session;
    },
    step(session, context, work) {
      const key = keyOf(context);
      const limit = {
        seconds: timeoutSeconds,
        signal: context.signal,
        advice: "The page hung, and was closed. What was sent may have arrived.",
      };
      async function run(): ReturnType<typeof work> {
        if (find(context) !== session) throw noPage();
        keepFor(key, idleSeconds + timeoutSeconds);
        try {
          return await withTimeLimit(limit, (signal) =>
            untilAborted(
              work(signal).finally(() => saveSignIns(session)),
              signal,
            ),
          );
        } catch (error) {
          if (codeOf(error) === "timeout") await end(key);
          context.signal.throwIfAborted();
          throw new LyraError(error instanceof LyraError ? error.code : "failed", masked(session, messageOf(error)));
        } finally {
          if (session.isPrivate) notePrivate(context.state);
          keepFor(key, idleSeconds);
        }
      }
      const entry = open.get(key);
      const result = Promise.resolve(entry?.queue).then(run);
      if (entry) entry.queue = result.catch(() => {});
      return result;
    },
    async close(context) {
      await end(keyOf(context));
    },
  };
}
