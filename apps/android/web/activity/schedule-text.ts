import { escapeLine, formatClock } from "@lyra/platform";
import type { ScheduleRow } from "@lyra/runtime";
import { actionName } from "../text/tools.ts";
import { language, named, type Phrase, t, when } from "../text/translate.ts";
import { said } from "../text/words.ts";

type Run = NonNullable<ScheduleRow["last_run"]>;

const STATES: Record<Run["status"], [Phrase, ("good" | "warn" | "bad")?]> = {
  running: ["Running", "good"],
  waiting: ["Waiting for you", "warn"],
  finished: ["Done"],
  incomplete: ["Did not finish", "warn"],
  failed: ["Failed", "bad"],
  cancelled: ["Stopped", "warn"],
  expired: ["Did not finish", "warn"],
};
const REASONS: Record<string, Phrase> = {
  "The schedule was paused.": "The schedule was paused.",
  "The run was stopped.": "The run was stopped.",
  "The background service was stopped.": "The background service was stopped.",
};

/** 1 is Monday, as 1 January 2024 was. */
export const weekday = (day: number, length: "short" | "long" = "short"): string =>
  new Date(2024, 0, day).toLocaleDateString(language.value, { weekday: length });

export const clockOf = ({ hour, minute }: { hour: number; minute: number }): string => formatClock(hour, minute);

function whenText(when: Extract<ScheduleRow, { schedule_type: "event" }>["when"]): string {
  if ("url" in when) return t("When {} changes", escapeLine(when.url));
  if (!("account_id" in when)) return t("When a file arrives in {}", escapeLine(`${when.folder}/${when.glob ?? ""}`));
  const place = escapeLine([when.account_id, when.folder].filter(Boolean).join(" · "));
  return when.from
    ? t("When mail from {} arrives in {}", escapeLine(when.from), place)
    : t("When mail arrives in {}", place);
}

export function timingText(task: ScheduleRow): string {
  switch (task.schedule_type) {
    case "event":
      return whenText(task.when);
    case "once":
      return t("Once, at {}", when(task.run_at));
    case "interval":
      return task.every_minutes > 60 && task.every_minutes % 60 === 0
        ? t("Every {} hours", task.every_minutes / 60)
        : t("Every {} minutes", task.every_minutes);
    case "daily":
      return t("Every day at {}", clockOf(task));
    case "monthly":
      return t("Day {} of every month at {}", task.day_of_month, clockOf(task));
    case "weekly": {
      const days = task.days_of_week.map((day) => weekday(day));
      return t("Every {} at {}", new Intl.ListFormat(language.value, { style: "narrow" }).format(days), clockOf(task));
    }
  }
}

export function runState({ status }: Run): { text: string; tone?: "good" | "warn" | "bad" } {
  const [phrase, tone] = STATES[status];
  return { text: t(phrase), tone };
}

export function reasonText({ status, error = "", words, unanswered }: Run): string {
  if (words) return said(words);
  if (!unanswered || status === "failed" || status === "cancelled") return named(REASONS, error);
  return t("Nobody answered in time, so this was not done: {}", unanswered);
}

export function grantTexts(allow: ScheduleRow["allow"] = {}): string[] {
  const { read = [], write = [], tools = [], email_to = [], mail = [], upload = [] } = allow;
  return [
    ...read.map((folder) => t("Read files under {}", escapeLine(folder))),
    ...write.map((folder) => t("Read and write files under {}", escapeLine(folder))),
    ...tools.map((name) => t("Use {}", `“${actionName(name)}”`)),
    ...email_to.map((address) => t("Send mail to {}, with whatever it may read", escapeLine(address))),
    ...mail.map((account) => t("Move and flag mail in {}, also to the trash", escapeLine(account))),
    ...upload.map((folder) => t("Upload new files under {}", escapeLine(folder))),
  ];
}
