import fs from "node:fs";
import path from "node:path";
import { codeOf, messageOf } from "@lyra/platform";
import { notificationCommand } from "@lyra/platform/termux";
import { defineTool, LyraError, say, type Tool, worded } from "@lyra/tool-schemas";
import * as schemas from "@lyra/tool-schemas/phone";
import { clipFor, privateRead, withinLimits } from "./plans.ts";
import type { Termux } from "./termux.ts";

const GRANT_ACCESS = say`Turn on "Notification access" for Termux:API in Android's settings, or off and on again. If it is greyed out, first choose "Allow restricted settings" in the menu of its App info page.`;
const HOUR_MS = 3_600_000;
const RATES = [
  { most: 5, period: "a minute", milliseconds: 60_000 },
  { most: 30, period: "an hour", milliseconds: HOUR_MS },
];

interface Row {
  packageName?: string;
  title?: string;
  content?: string;
  lines?: string[];
  when?: string;
}

/** Without access the program never answers, and with access but no listener it prints nothing. */
export function readNotifications(termux: Termux, signal?: AbortSignal): Promise<Row[]> {
  return termux.list<Row>(["termux-notification-list"], { signal, seconds: 10 }).catch((error: unknown) => {
    if (codeOf(error) === "failed") throw new LyraError("failed", say`${messageOf(error)} ${GRANT_ACCESS}`);
    if (codeOf(error) !== "timeout") throw error;
    throw new LyraError(
      "unavailable",
      say`Termux:API gave no answer, as when it may not read notifications. ${GRANT_ACCESS}`,
    );
  });
}

export function listNotifications(termux: Termux): Tool {
  return defineTool({ ...schemas.listNotifications, ...termux.needs("termux-notification-list") }, (_args, context) =>
    privateRead(say`notifications`, async () => {
      const all = (await readNotifications(termux, context.signal))
        .map(({ packageName, title, content, lines, when = "" }) => ({
          time: when,
          app: packageName,
          title: clipFor(context, title ?? "", 200),
          text: clipFor(context, [...new Set([content, ...(lines ?? [])])].filter(Boolean).join("\n"), 2000),
        }))
        .filter(({ title, text }) => title || text);
      const notifications = withinLimits(
        all.sort((a, b) => b.time.localeCompare(a.time)),
        context,
      );
      const left = all.length - notifications.length;
      return { notifications, ...(left > 0 && { note: `${left} older ones are left out.` }) };
    }),
  );
}

/** Counts one notification, as an empty file named for its time, and gives that name. Throws when over the rate. */
function takeTurn(folder: string): string {
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  const ages = fs.readdirSync(folder).map((name) => {
    // A time in the future comes from a clock that was wrong.
    const age = Math.abs(Date.now() - Number.parseInt(name, 10));
    if (!(age < HOUR_MS)) fs.rmSync(path.join(folder, name), { force: true });
    return age;
  });
  const over = RATES.find(({ most, milliseconds }) => ages.filter((age) => age < milliseconds).length >= most);
  if (over) {
    throw new LyraError("blocked", `At most ${over.most} notifications ${over.period}. Put the rest in your answer.`);
  }
  const name = `${Date.now()}-${crypto.randomUUID().slice(0, 8)}`;
  fs.writeFileSync(path.join(folder, name), "");
  return name;
}

export function notify(termux: Termux, dataFolder: string): Tool {
  return defineTool({ ...schemas.notify, ...termux.needs("termux-notification") }, ({ title, text }, { signal }) =>
    worded({
      risk: "safe",
      summary: say`Show a notification: ${title}`,
      effects: [],
      async run() {
        const id = `lyra-note-${takeTurn(path.join(dataFolder, "notified"))}`;
        const oneLine = (words: string): string => words.trim().replace(/\s+/g, " ");
        await termux.act(notificationCommand({ id, title: oneLine(title), text: oneLine(text) }), { signal });
        return { content: "Asked Android to show it. It stays unseen if Termux:API's notifications are off." };
      },
    }),
  );
}
