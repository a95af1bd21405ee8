// Between a schedule and the fields of its form.
import type { ScheduleFields, ScheduleRow } from "@lyra/runtime";
import { ApiError } from "../api.ts";
import { t } from "../text/translate.ts";
import { fieldError } from "../ui/form.tsx";
import { clockOf } from "./schedule-text.ts";

export type Allow = NonNullable<ScheduleRow["allow"]>;

/** What is chosen by a tap. */
export interface Picked {
  /** The saved script that it runs, or empty for a prompt. */
  script: string;
  trigger: "time" | "files" | "mail" | "page";
  type: Exclude<ScheduleRow["schedule_type"], "event">;
  days: number[];
  /** The account whose new mail starts it. */
  account: string;
  tools: string[];
  mail: string[];
}

const TYPED_GRANTS = ["write", "read", "email_to", "upload"] as const;

type TimeField = "run_at" | "time" | "day_of_month" | "every_minutes";
type EventField = "folder" | "glob" | "mail_folder" | "from" | "url";
export type Typed = Partial<
  Record<"title" | "prompt" | "model" | TimeField | EventField | (typeof TYPED_GRANTS)[number], string>
>;

export interface PartProps {
  initial: Typed;
  picked: Picked;
  pick(change: Partial<Picked>): void;
}

export const toggled = <Item>(list: Item[], item: Item): Item[] =>
  list.includes(item) ? list.filter((other) => other !== item) : [...list, item].sort();

const whenOf = (task?: ScheduleRow): NonNullable<ScheduleFields["when"]> =>
  task?.schedule_type === "event" ? task.when : {};

export function pickedOf(task?: ScheduleRow): Picked {
  const { url, account_id, folder } = whenOf(task);
  return {
    script: task?.script ?? "",
    trigger: url ? "page" : account_id ? "mail" : folder ? "files" : "time",
    type: !task || task.schedule_type === "event" ? "daily" : task.schedule_type,
    days: (task?.schedule_type === "weekly" && task.days_of_week) || [1, 2, 3, 4, 5],
    account: account_id ?? "",
    tools: task?.allow?.tools ?? [],
    mail: task?.allow?.mail ?? [],
  };
}

export function typedOf(task?: ScheduleRow): Typed {
  const { account_id, folder, ...when } = whenOf(task);
  return {
    title: task?.title,
    prompt: task?.prompt,
    model: task?.model,
    run_at: task?.schedule_type === "once" ? task.run_at.replace(" ", "T") : undefined,
    time: task && "hour" in task ? clockOf(task) : "09:00",
    day_of_month: String(task?.schedule_type === "monthly" ? task.day_of_month : 1),
    every_minutes: String(task?.schedule_type === "interval" ? task.every_minutes : 60),
    ...when,
    [account_id ? "mail_folder" : "folder"]: folder,
    ...Object.fromEntries(TYPED_GRANTS.map((kind) => [kind, task?.allow?.[kind]?.join("\n")])),
  };
}

function wholeNumber(typed: Typed, field: keyof Typed, least: number, most: number): number {
  // A Chinese keyboard may give full-width digits.
  const value = Number(typed[field]?.normalize("NFKC"));
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw fieldError(field, t("Give a whole number from {} to {}.", least, most));
}

function eventOf(typed: Typed, { trigger, account }: Picked): ScheduleFields["when"] {
  const given = (field: EventField): string | undefined => typed[field]?.trim() || undefined;
  if (trigger === "files") return { folder: given("folder"), glob: given("glob") };
  if (trigger === "page") return { url: given("url") };
  if (!account) throw fieldError("account", t("This is needed."));
  return { account_id: account, folder: given("mail_folder"), from: given("from") };
}

function timingOf(typed: Typed, picked: Picked): ScheduleFields {
  const { trigger, type: schedule_type, days } = picked;
  if (trigger !== "time") return { schedule_type: "event", when: eventOf(typed, picked) };
  if (schedule_type === "once") return { schedule_type, run_at: typed.run_at };
  if (schedule_type === "interval")
    return { schedule_type, every_minutes: wholeNumber(typed, "every_minutes", 15, 525_600) };
  const [hour, minute] = (typed.time ?? "").split(":").map(Number);
  if (schedule_type === "daily") return { schedule_type, hour, minute };
  if (schedule_type === "monthly")
    return { schedule_type, hour, minute, day_of_month: wholeNumber(typed, "day_of_month", 1, 31) };
  if (days.length === 0) throw new ApiError(t("Pick at least one day."));
  return { schedule_type, hour, minute, days_of_week: days };
}

/** A list that was not touched stays as it is stored, whatever spaces or line ends its names hold. */
function allowOf(typed: Typed, { tools, mail }: Picked, held: Allow = {}): Allow {
  const lists = TYPED_GRANTS.map((kind) => {
    const text = typed[kind] ?? "";
    if (text === held[kind]?.join("\n")) return [kind, held[kind]];
    return [kind, text.split(kind === "email_to" ? /[\n,;，；]/ : "\n").flatMap((line) => line.trim() || [])];
  });
  return { ...held, ...Object.fromEntries(lists), tools, mail };
}

/** The grants of `allow` that `other` lacks. */
export function without(allow: Allow = {}, other: Allow = {}): Allow {
  const lists = Object.entries<string[]>({ ...allow }).map(([kind, list]) => [
    kind,
    list.filter((grant) => !other[kind as keyof Allow]?.includes(grant)),
  ]);
  return Object.fromEntries(lists);
}

const isEmpty = (allow: Allow): boolean => Object.values(allow).flat().length === 0;

/** A profile's name in another letter case would count as a model's id, at whichever provider is in use. */
export function asProfile(typed = "", profiles: string[]): string {
  const name = typed.trim();
  return profiles.includes(name) ? name : (profiles.find((each) => each.toLowerCase() === name.toLowerCase()) ?? name);
}

/**
 * What was not touched is left out: a time that has passed must not block an edit, a model may have been renamed, and
 * naming a script or grants again would give them to the script's present code.
 */
export function fieldsOf(typed: Typed, picked: Picked, task?: ScheduleRow): ScheduleFields {
  const timing = timingOf(typed, picked);
  const isRetimed = !task || JSON.stringify(timing) !== JSON.stringify(timingOf(typedOf(task), pickedOf(task)));
  if (isRetimed && timing.run_at && new Date(timing.run_at) <= new Date())
    throw fieldError("run_at", t("That time has passed."));
  const allow = allowOf(typed, picked, task?.allow);
  const isRegranted = !isEmpty(without(allow, task?.allow)) || !isEmpty(without(task?.allow, allow));
  return {
    title: typed.title,
    ...((typed.model ?? "") !== (task?.model ?? "") && { model: typed.model ?? "" }),
    ...(picked.script ? picked.script !== task?.script && { script: picked.script } : { prompt: typed.prompt }),
    ...(isRetimed && timing),
    ...(isRegranted && { allow }),
  };
}

/** Puts the server's error at a field of the form. Its words on a folder are meant for a model. */
export function atFormField(error: unknown, { trigger }: Picked): unknown {
  if (!(error instanceof ApiError)) return error;
  const { code, message } = error;
  if (!error.field) return trigger === "mail" && code === "not_found" ? fieldError("mail_folder", message) : error;
  const ofEvent = { time: "", mail: "account", page: "url", files: code === "bad_arguments" ? "glob" : "folder" };
  const field = error.field === "when" ? ofEvent[trigger] : error.field;
  if (code === "invalid_path")
    return fieldError(field, t("Give folders in the workspace, or in shared storage by their full paths."));
  return fieldError(
    field,
    field === "folder" && code === "not_found" ? t("There is no such folder. Make it first, under Files.") : message,
  );
}
