import { clip, codeOf, formatLocalTime, parseLocalTime } from "@lyra/platform";
import { type AndroidShell, defineTool, joined, LyraError, say, type Tool } from "@lyra/tool-schemas";
import * as schemas from "@lyra/tool-schemas/phone";
import { type Instance, readInstances } from "./calendar-rows.ts";
import { needsAm, ONLY_IN_FRONT, startActivity, textExtras } from "./intents.ts";
import { change, privateRead, withinLimits } from "./plans.ts";
import type { Termux } from "./termux.ts";

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;
const LONGEST_DAYS = 400;

const localTime = (time: number): string => formatLocalTime(new Date(time));
const localDay = (time: number): string => localTime(time).slice(0, 10);
const utcDay = (time: number): string => new Date(time).toISOString().slice(0, 10);

function span(start: string, end: string): [from: number, to: number] {
  const [from, to] = [parseLocalTime(start, "start", "start").getTime(), parseLocalTime(end, "end", "end").getTime()];
  if (to < from) throw new LyraError("bad_arguments", "end is before start. Swap them, or correct the date.");
  return [from, to];
}

/** An all-day event is stored between midnights of UTC, whatever the phone's zone. Its `end` is its last day. */
function plain({ begin, end, allDay, title, location }: Instance): { start: string; end: string; all_day?: true } {
  const words = { title: clip(title, 500), ...(location && { location: clip(location, 500) }) };
  if (!allDay) return { start: localTime(begin), end: localTime(end), ...words };
  return { start: utcDay(begin), end: utcDay(Math.max(begin, end - 1)), all_day: true, ...words };
}

export function listCalendarEvents(shell?: AndroidShell): Tool {
  function unavailable(): string | undefined {
    const missing = shell ? shell.unavailable() : "No shell was given.";
    return missing && `Termux may not read the calendar, so this needs Shizuku. ${missing}`;
  }
  return defineTool({ ...schemas.listCalendarEvents, unavailable }, ({ start, end }, context) => {
    const { signal } = context;
    if (!shell) throw new LyraError("unavailable", unavailable() ?? "");
    const [from, to] = span(start, end);
    if (to - from > LONGEST_DAYS * DAY_MS) {
      throw new LyraError("too_large", `That is over ${LONGEST_DAYS} days. Ask for a year at a time.`);
    }
    const within = (one: Instance): boolean =>
      one.allDay
        ? plain(one).start <= localDay(to) && plain(one).end >= localDay(from)
        : one.begin <= to && (one.end > from || one.begin >= from);
    async function read(through: AndroidShell): Promise<object> {
      // A day more on each side takes in the all-day events of any zone.
      const found = (await readInstances(through, from - DAY_MS, to + DAY_MS, signal)).filter(within).map(plain);
      const events = withinLimits(
        found.sort((a, b) => a.start.localeCompare(b.start)),
        context,
      );
      const next = found[events.length];
      return { events, ...(next && { note: `Cut short. For the rest, start at ${next.start}.` }) };
    }
    return privateRead(say`calendar`, () => read(shell), say` from ${localTime(from)} to ${localTime(to)}`);
  });
}

export function addCalendarEvent(termux: Termux): Tool {
  return defineTool({ ...schemas.addCalendarEvent, ...needsAm(termux) }, (args, { signal }) => {
    const { title, start, end, location, notes } = args;
    const isDate = (text: string): boolean => span(text, text)[0] !== span(text, text)[1];
    const [from, last] = span(start, end || start);
    const allDay = isDate(start) && isDate(end || start);
    const to = isDate(end || start) ? last + 1 : end ? last : from + HOUR_MS;
    const days = localDay(from) === localDay(last) ? localDay(from) : say`${localDay(from)} to ${localDay(last)}`;
    const when = allDay ? say`${days}, all day` : say`${localTime(from)} to ${localTime(to)}`;
    const extras = [
      ...textExtras({ title, eventLocation: location, description: notes }),
      ...["--el", "beginTime", String(from), "--el", "endTime", String(to), "--ez", "allDay", String(allDay)],
    ];
    const insert = (...target: string[]): Promise<void> =>
      startActivity(termux, ["-a", "android.intent.action.INSERT", ...target, ...extras], say`calendar app`, signal);
    async function open(): Promise<string> {
      // Some calendar apps answer only to the type.
      await insert("-d", "content://com.android.calendar/events").catch((error: unknown) => {
        if (codeOf(error) !== "unavailable") throw error;
        return insert("-t", "vnd.android.cursor.dir/event");
      });
      return `Asked Android to open a form for "${title}", ${when}. ${ONLY_IN_FRONT} The event exists only once the user saves it.`;
    }
    const card = joined([title, when, location, notes], "\n");
    return change("calendar", say`Open a new calendar event: ${clip(title, 80)}, ${when}`, open, card);
  });
}
