// Between a schedule and the fields of its form.
import type { ScheduleFields, ScheduleRow } from "@lyra/runtime";
import { ApiError } from "../api.ts";
import { t } from "../text/translate.ts";
import { fieldError } from "../ui/form.tsx";
import { clockOf } from "./schedule-text.ts";

/** What is chosen by a tap. */
export interface Picked {
  type: ScheduleRow["schedule_type"];
  days: number[];
  tools: string[];
}

export type Typed = Partial<
  Record<"title" | "prompt" | "model" | "run_at" | "time" | "day_of_month" | "every_minutes" | "read" | "write", string>
>;

export const pickedOf = (task?: ScheduleRow): Picked => ({
  type: task?.schedule_type ?? "daily",
  days: (task?.schedule_type === "weekly" && task.days_of_week) || [1, 2, 3, 4, 5],
  tools: task?.allow?.tools ?? [],
});

export const typedOf = (task?: ScheduleRow): Typed => ({
  title: task?.title,
  prompt: task?.prompt,
  model: task?.model,
  run_at: task?.schedule_type === "once" ? task.run_at.replace(" ", "T") : undefined,
  time: task && "hour" in task ? clockOf(task) : "09:00",
  day_of_month: String(task?.schedule_type === "monthly" ? task.day_of_month : 1),
  every_minutes: String(task?.schedule_type === "interval" ? task.every_minutes : 60),
  read: task?.allow?.read?.join("\n"),
  write: task?.allow?.write?.join("\n"),
});

const linesOf = (text = ""): string[] => text.split("\n").flatMap((line) => line.trim() || []);

function wholeNumber(typed: Typed, field: keyof Typed, least: number, most: number): number {
  // A Chinese keyboard may give full-width digits.
  const value = Number(typed[field]?.normalize("NFKC"));
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw fieldError(field, t("Give a whole number from {} to {}.", least, most));
}

function timingOf(typed: Typed, { type: schedule_type, days }: Picked): ScheduleFields {
  if (schedule_type === "event") return {};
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

const allowOf = ({ read, write }: Typed, { tools }: Picked): ScheduleFields => ({
  allow: { read: linesOf(read), write: linesOf(write), tools },
});

/** A timing or grants that were not touched are left out, so that a time that has passed does not block an edit. */
export function fieldsOf(typed: Typed, picked: Picked, task?: ScheduleRow): ScheduleFields {
  function ifChanged(part: typeof timingOf): ScheduleFields {
    const now = part(typed, picked);
    return task && JSON.stringify(now) === JSON.stringify(part(typedOf(task), pickedOf(task))) ? {} : now;
  }
  const timing = ifChanged(timingOf);
  if (timing.run_at && new Date(timing.run_at) <= new Date()) throw fieldError("run_at", t("That time has passed."));
  const { allow } = ifChanged(allowOf);
  return {
    title: typed.title,
    prompt: typed.prompt,
    model: typed.model?.trim() ?? "",
    ...timing,
    ...(allow && { allow: { ...task?.allow, ...allow } }),
  };
}

/** The server's words on a folder are meant for a model. */
export function atFolder(error: unknown): unknown {
  if (!(error instanceof ApiError) || error.code !== "invalid_path" || !error.field) return error;
  return fieldError(error.field, t("Give folders in the workspace, or in shared storage by their full paths."));
}
