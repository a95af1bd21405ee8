import { say, type Text } from "./words.ts";

/** What a person may have to do next. How it is done depends on the program that they are using. */
export type HintTopic =
  | "add-account"
  | "add-mcp-server"
  | "add-skill"
  | "answer-request"
  | "change-spending-cap"
  | "clear-undo"
  | "enable-tool"
  | "enter-login"
  | "import-secrets"
  | "install-service"
  | "list-accounts"
  | "list-blocklist"
  | "list-conversations"
  | "list-mcp-servers"
  | "list-models"
  | "list-rules"
  | "list-settings"
  | "list-skills"
  | "list-tools"
  | "pick-model"
  | "protect-backup"
  | "redo-unchanged"
  | "run-doctor"
  | "salvage-store"
  | "set-up-backups"
  | "set-up-local-model"
  | "set-up-model"
  | "show-server-password"
  | "sign-in-mcp-server"
  | "sign-in-with-client"
  | "skip-undo"
  | "start-service"
  | "stop-wake-lock"
  | "trust-account"
  | "try-root"
  | "undo-except"
  | "undo-only"
  | "undo-unchanged"
  | "unset-setting";

export interface NextStep {
  topic: HintTopic;
  /** What it concerns, such as an account's id. */
  subject?: string;
}

/** A host's sentence for each topic. `subject` is empty where the step has none. */
export type Hints = Partial<Record<HintTopic, (subject: string) => Text>>;

let current: Hints = {};

/** Says how things are done in this program. Like a locale, it holds for the process, and replaces what was set. */
export function setHints(hints: Hints): void {
  current = hints;
}

export const currentHints = (): Hints => current;

/** Follows a text that is whole without it: the host's sentence after a space, or nothing. An error takes `next` instead. */
export function hint(topic: HintTopic, subject = ""): Text {
  const sentence = current[topic]?.(subject);
  return sentence ? say` ${sentence}` : "";
}
