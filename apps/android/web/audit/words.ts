import { escapeLine } from "@lyra/platform";
import type { CallRow } from "../../src/api/audit.ts";
import { describeAction } from "../text/actions.ts";
import { DECISIONS, SOURCES } from "../text/names.ts";
import { actionName } from "../text/tools.ts";
import { named, t } from "../text/translate.ts";

const RAN = ["safe", "approved", "approved_ahead", "rule", "session"];

export const ran = ({ decision }: CallRow): boolean => RAN.includes(decision);

/** What a call did, or what it was to do. */
export function titleOf(call: CallRow): string {
  if (call.erased) return t("{} (text erased)", actionName(call.tool));
  const { title, target } = describeAction({ ...call, summary: call.words ?? call.summary }, !!call.ok);
  return target ? t("{}: {}", title, target) : title;
}

/** The person, conversation, schedule or client that made a call. */
export function who({ from, title, conversation, client }: CallRow): string {
  if (from === "owner") return t("You");
  const name = conversation && title === undefined ? t("A deleted conversation") : title || client;
  return name ? t("{}: {}", named(SOURCES, from), escapeLine(name)) : named(SOURCES, from);
}

/** How it stands now, which is never greener than what happened. */
export function outcome(call: CallRow): { text: string; tone?: "good" | "warn" | "bad" } {
  const { decision, phase, ok, exit_code, error_code, undo } = call;
  if (!ran(call)) return { text: named(DECISIONS, decision), tone: "bad" };
  if (undo?.stayed) return { text: t("Undone in part"), tone: "warn" };
  if (undo?.redo) return { text: t("Undone") };
  if (phase === "intent") return { text: t("No outcome yet"), tone: "warn" };
  if (error_code === "cancelled") return { text: t("Cancelled"), tone: "warn" };
  if (!ok) return { text: t("Failed"), tone: "bad" };
  if (exit_code) return { text: t("exit {}", exit_code), tone: "warn" };
  return { text: t("Done"), tone: decision === "safe" ? undefined : "good" };
}
