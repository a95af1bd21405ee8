import { clip, escapeLine } from "@lyra/platform";
import { say, type Text, type Verdict } from "@lyra/tool-schemas";
import { Reach } from "./reach.ts";

/** A program that runs commands with more rights. */
export type Escalation = "su" | "sudo" | "doas" | "pkexec" | "tsu" | "rish";

/** What a script would do. */
export interface Classification {
  verdict: Verdict;
  /** One line: the first thing found that earns the verdict. */
  reason: string;
  /**
   * Every command, as quoted words. `prefix` is the leading words that a standing rule may cover. An entry without
   * one, such as a shell, an unknown word or an unknown redirection, means that no rule may cover the script.
   * With `folder`, a rule covers just those words, there. It is empty where the folder is not known.
   */
  commands: { text: string; prefix?: string; folder?: string }[];
  /** Absolute targets of redirections. */
  writes: string[];
  /** Set if the script uses one anywhere. It does not affect the verdict. */
  escalates?: Escalation;
}

/** From the softest to the strictest. */
export const VERDICTS: readonly Verdict[] = ["read-only", "changes", "destructive", "blocked"];

/** Collects what is found in one script. The strictest verdict wins. */
export class Findings {
  #verdict: Verdict = "read-only";
  /** The first thing found that earns the verdict. */
  reason = say`Every command only reads`;
  readonly #commands = new Map<string, Classification["commands"][number]>();
  readonly writes = new Set<string>();
  /** Absolute paths that words may stand for, and the folders that the script goes to. */
  readonly named = new Set<string>();
  escalates?: Escalation;
  /** Some word so far has named a file of an installed skill. */
  namesSkill = false;
  readonly reach: Reach;

  constructor(reach = new Reach()) {
    this.reach = reach;
  }

  /** `problem` finishes a sentence that starts with `subject`. */
  raise(verdict: Verdict, subject: string, problem: Text): void {
    if (VERDICTS.indexOf(verdict) <= VERDICTS.indexOf(this.#verdict)) return;
    this.#verdict = verdict;
    this.reason = subject ? say`\`${escapeLine(clip(subject, 80))}\` ${problem}` : say`The script ${problem}`;
  }

  command(text: string, prefix?: string, folder?: string): void {
    const key = folder === undefined ? text : `${text}\0${folder}`;
    const ruledOut = this.#commands.has(key) && !this.#commands.get(key)?.prefix;
    this.#commands.set(key, ruledOut || !prefix ? { text } : { text, prefix, ...(folder !== undefined && { folder }) });
  }

  /** Something whose effect cannot be known: never read-only, and never covered by a rule. */
  opaque(subject: string, problem: string): void {
    this.raise("changes", subject, problem);
    this.command(subject || "(unread)");
    this.reach.addUnknown();
  }

  summary(): Classification {
    return {
      verdict: this.#verdict,
      reason: `${this.reason}.`,
      commands: [...this.#commands.values()],
      writes: [...this.writes],
      ...(this.escalates && { escalates: this.escalates }),
    };
  }
}
