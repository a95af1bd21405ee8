// What a feature adds to `manage_settings`, and the kinds of plan that such a change can have.

import {
  LyraError,
  type Plan,
  say,
  spell,
  type ToolContext,
  type Words,
  worded,
  wordedQuestion,
} from "@lyra/tool-schemas";
import type { manageSettings } from "@lyra/tool-schemas/settings";
import type * as z from "zod";

export type SettingsCall = z.output<typeof manageSettings.input>;

export interface SettingsPart {
  /** For `show`, so it holds no secret. */
  shown(): object;
  actions: Partial<Record<SettingsCall["action"], (call: SettingsCall, context: ToolContext) => Plan | Promise<Plan>>>;
}

interface SettingsChange {
  summary: Words;
  /** For the card: all that the person is agreeing to. */
  details: Words;
  /** Gives what the model is told. */
  apply(): string | Promise<string>;
}

/** A change that narrows Lyra's reach. It has no scope, so no rule is offered for it. */
export function narrowing({ summary, details, apply }: SettingsChange): Plan {
  return worded({
    risk: "changes",
    summary,
    effects: [{ action: "settings", resource: spell(summary) }],
    preview: { kind: "text", text: details },
    run: async () => ({ content: await apply() }),
  });
}

/** One that narrows it by deleting what the owner wrote or typed in, which no undo brings back. */
export const removal = (change: SettingsChange): Plan => ({ ...narrowing(change), risk: "destructive" });

/** A change that widens it, which only a person can approve. */
export const widening = (change: SettingsChange): Plan => ({
  ...narrowing(change),
  risk: "destructive",
  alwaysAsk: true,
});

export function needed<Field extends "name" | "source" | "enabled">(
  call: SettingsCall,
  field: Field,
): NonNullable<SettingsCall[Field]> {
  const value = call[field];
  if (value === undefined) throw new LyraError("bad_arguments", `${call.action} needs ${field}.`);
  return value;
}

/** Has the person type a key or password into the host. Throws at once, so in a plan, if the host cannot take one. */
export function secretAsker({ ask, signal }: ToolContext): (question: Words) => Promise<string> {
  if (!ask)
    throw new LyraError(
      "unavailable",
      say`This needs a key or password, which can be typed only in a chat or in Lyra's settings.`,
    );
  return async (question) => {
    const typed = await ask(wordedQuestion(question, { secret: true }), signal);
    if (!typed) throw new LyraError("rejected", say`Nothing was typed, so nothing was added.`);
    return typed;
  };
}
