import { formatClock } from "@lyra/platform";
import { defineTool, joined, type Plan, say, type Tool, type Words } from "@lyra/tool-schemas";
import * as schemas from "@lyra/tool-schemas/phone";
import { needsAm, ONLY_IN_FRONT, startActivity, textExtras } from "./intents.ts";
import { change } from "./plans.ts";
import type { Termux } from "./termux.ts";

const EXTRA = "android.intent.extra.alarm";
const DAYS = [say`Mon`, say`Tue`, say`Wed`, say`Thu`, say`Fri`, say`Sat`, say`Sun`];

interface Order {
  action: "SET_ALARM" | "SET_TIMER";
  what: Words;
  extras: string[];
  label?: string;
}

function askClock(termux: Termux, { action, what, extras, label }: Order, signal: AbortSignal): Plan {
  const named = label ? say`${what}, "${label}"` : what;
  return change("alarms and timers", say`Set ${named}`, async () => {
    const rest = [...textExtras({ [`${EXTRA}.MESSAGE`]: label }), "--ez", `${EXTRA}.SKIP_UI`, "true"];
    await startActivity(termux, ["-a", `android.intent.action.${action}`, ...extras, ...rest], say`clock app`, signal);
    return `Asked Android to set ${named}. ${ONLY_IN_FRONT} Tell the user to check the clock app.`;
  });
}

export function setAlarm(termux: Termux): Tool {
  return defineTool({ ...schemas.setAlarm, ...needsAm(termux) }, ({ hour, minute, label, days = [] }, { signal }) => {
    const week = [...new Set(days)].sort();
    const time = formatClock(hour, minute);
    const what = say`an alarm for ${time}${
      week.length
        ? say` every ${joined(
            week.map((day) => DAYS[day - 1]),
            ", ",
          )}`
        : ""
    }`;
    const extras = ["--ei", `${EXTRA}.HOUR`, String(hour), "--ei", `${EXTRA}.MINUTES`, String(minute)];
    // Android's week starts with Sunday as 1, and the clock reads only a list (--eial), not an array.
    const androidDays = week.map((day) => (day % 7) + 1).sort();
    if (week.length) extras.push("--eial", `${EXTRA}.DAYS`, androidDays.join(","));
    return askClock(termux, { action: "SET_ALARM", what, extras, label }, signal);
  });
}

export function setTimer(termux: Termux): Tool {
  return defineTool({ ...schemas.setTimer, ...needsAm(termux) }, ({ seconds, label }, { signal }) => {
    const [h, min, s] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
    const length = [h > 0 && say`${h} h`, min > 0 && say`${min} min`, s > 0 && say`${s} s`];
    const extras = ["--ei", `${EXTRA}.LENGTH`, String(seconds)];
    return askClock(
      termux,
      { action: "SET_TIMER", what: say`a timer for ${joined(length, " ")}`, extras, label },
      signal,
    );
  });
}
