import { formatLocalTime } from "@lyra/platform";
import type { Message } from "./messages.ts";

// Not from Intl, which is slow to load.
const WEEKDAYS = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];

export function today(now = new Date()): string {
  return `${WEEKDAYS[now.getDay()]} ${formatLocalTime(now).slice(0, 10)}`;
}

/** Today's date, unless the model has been told it since the last summary. */
export function untoldDate(messages: Message[]): string | undefined {
  const last = messages.findLast((message) => message.role === "summary" || (message.role === "user" && message.date));
  return last?.role === "user" && last.date === today() ? undefined : today();
}
