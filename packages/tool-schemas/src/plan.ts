import type { Draft } from "./file-ports.ts";
import type { FileChange, Output } from "./result.ts";
import { spell, type Text, type Words } from "./words.ts";

/** The risks, lowest first. Only `safe` runs unasked, and no standing rule covers `destructive`. */
export const RISKS = ["safe", "sensitive", "changes", "destructive"] as const;

export type Risk = (typeof RISKS)[number];

export function riskAtMost(risk: Risk, limit: Risk): boolean {
  return RISKS.indexOf(risk) <= RISKS.indexOf(limit);
}

/** One thing that a call does, in the canonical form that standing rules are matched against. */
export interface Effect {
  /**
   * For `read` and `write` the resource is a real absolute path, and a rule covers a folder. For `run` it is the
   * channel, then the command's quoted words, and a rule covers a prefix of whole words. For any other action
   * (`connect`, with a host) a rule covers just that resource.
   */
  action: string;
  resource: string;
  /** What a rule made from this effect would cover. Without it, no rule is offered and none applies. */
  scope?: string;
  /** A `write` that deletes, which only a rule made from a deletion covers. */
  deletes?: true;
  /** Where a `run` starts. With it, a rule covers just these words in this folder. */
  folder?: string;
  /** Changes whenever the resource does, so that a yes given after a restart fits only what was shown. */
  version?: string;
}

/** What the person reads before answering: a unified diff, a whole script, or any other text. */
export interface Preview {
  kind: "diff" | "command" | "text";
  text: string;
  /** The first so many lines sum up the rest, which a host shows on demand. */
  lead?: number;
  /** Said beside the text: what an undo of a command would and would not bring back. */
  note?: string;
}

/** A plan's summary, and its preview's text and note, for a host to translate. */
export interface PlanWords {
  summary?: Words;
  text?: Words;
  note?: Words;
}

export interface PlannedChange extends FileChange {
  /** What else its tool says of it. */
  details?: Text;
  /** The absolute path of what is moved, copied or deleted. */
  source?: string;
}

/** All that a preview says, in parts, for a host that can open each on a tap. The host escapes them. */
export interface PreviewParts {
  /** The totals and warnings, and whatever else must be seen unasked. */
  head: Text;
  files: PlannedChange[];
  /** The details of many steps that are not changes to files. */
  steps?: Text;
  code?: string;
}

/** What a call would do. Making one looks, and never changes anything. */
export interface Plan {
  risk: Risk;
  /** One line, with the resolved target. */
  summary: string;
  /** The summary in the past tense, for a list of finished steps. */
  done?: string;
  effects: Effect[];
  preview?: Preview;
  /** Only ever shown, and only where they spell the English: no part of the digest or the audit log. */
  words?: PlanWords;
  /** Only ever shown, in place of the preview's text. */
  parts?: PreviewParts;
  /** The files as they would be, which the person may look into while they decide. */
  draft?: Draft;
  /** The result holds mail, shared storage, a remote account, a location or the like. */
  readsPrivate?: boolean;
  /** It widens what the agent may do, so a person is asked every time: no flag, rule or schedule approves it. */
  alwaysAsk?: boolean;
  /** What it changes beyond files goes into undo's history too. */
  undoable?: boolean;
  /** The id of a time-limited session that the person approved, and that covers this call. */
  session?: string;
  /** The plans that it is made of, as a script's is, so that a grant can be held against each with its own risk. */
  steps?: { tool?: string; plan: Pick<Plan, "risk" | "effects"> }[];
  /** Does exactly what was shown, or fails with `conflict` if the target has changed since. */
  run(): Promise<Output>;
  /** Frees what the plan holds. The gate calls it when the call ends, whether or not it ran. */
  dispose?(): void;
}

/** A diff or a script may be all content. */
export type WordedPreview = { lead?: number; note?: Words } & (
  | { kind: "diff" | "command"; text: Text }
  | { kind: "text"; text: Words }
);

/** A plan that a person may be asked about, in English and as words. */
export function worded<Given extends Output>(
  plan: Omit<Plan, "summary" | "preview" | "run"> & { summary: Words; preview?: WordedPreview; run(): Promise<Given> },
): Omit<Plan, "run"> & { run(): Promise<Given> } {
  const { summary, preview, ...rest } = plan;
  if (!preview) return { ...rest, summary: spell(summary), words: { summary } };
  const { text, note } = preview;
  return {
    ...rest,
    summary: spell(summary),
    preview: { ...preview, text: spell(text), ...(note && { note: spell(note) }) } as Preview,
    words: { summary, ...(typeof text !== "string" && { text }), ...(note && { note }) },
  };
}
