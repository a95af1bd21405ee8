import { LyraError, say, type Words, wordedQuestion } from "@lyra/tool-schemas";
import type { Core } from "../../kernel/core.ts";
import type { ModelRun, ModelUse } from "../../kernel/kernel.ts";
import { getMark, setMark } from "../../kernel/store/marks.ts";
import { hostOf, today } from "./record.ts";
import { priceEarlierRows } from "./report.ts";

const MARK = "spending-allowance";
const YES = /^(y|yes|ok|go on( spending)?|continue|继续|好|是)[.!。]?$/i;

/** What the owner agreed to beyond the cap. It lapses with the day, or when the cap is changed. */
interface Allowance {
  day: string;
  cap: number;
  upTo: number;
}

/** A run's sub-agents share one question, and a no holds for the rest of the run. */
const questions = new WeakMap<ModelRun, Promise<boolean>>();

const money = (dollars: number): string => `$${dollars.toFixed(dollars < 0.1 ? 4 : 2)}`;

/** By every process that uses this data folder. */
function spentToday({ database }: Core, on?: ModelUse): number {
  const sql = "SELECT total(dollars) AS dollars FROM usage WHERE day = ?1 AND (?2 IS NULL OR model = ?2 AND host = ?3)";
  return database().get<{ dollars: number }>(sql, today(), on?.model ?? null, hostOf(on?.baseUrl ?? ""))?.dollars ?? 0;
}

function limitToday({ database }: Core, cap: number): number {
  const allowance = getMark<Allowance>(database(), MARK);
  return allowance?.day === today() && allowance.cap === cap ? allowance.upTo : cap;
}

/** A gateway, on this device or with no prices in its list, may name its price only in its replies. */
const isFree = (core: Core, use: ModelUse): boolean =>
  (use.prices ? use.prices.input + use.prices.output === 0 : use.onDevice) && spentToday(core, use) === 0;

async function askToGoOn(
  core: Core,
  run: ModelRun,
  reached: Words,
  cap: number,
  signal: AbortSignal,
): Promise<boolean> {
  const words = say`${reached} Spend up to ${money(cap)} more today?`;
  const options = [say`Stop here`, say`Go on spending`];
  const answer = await run.ask?.(wordedQuestion(words, { options }), signal);
  if (!YES.test(answer?.trim() ?? "")) return false;
  setMark(core.database(), MARK, { day: today(), cap, upTo: spentToday(core) + cap } satisfies Allowance);
  questions.delete(run);
  return true;
}

/** Returns once a request may be made. At the cap it asks, and with no one to ask the answer is no. */
export async function keepWithinCap(core: Core, use: ModelUse, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  const { dailyDollars: cap } = core.settings.read();
  if (!cap) return;
  priceEarlierRows(core);
  const spent = spentToday(core);
  if (spent < limitToday(core, cap) || isFree(core, use)) return;
  const reached = say`Today's replies have cost ${money(spent)}, and the daily cap is ${money(cap)}.`;
  const isOwn = !questions.has(use.run);
  const question = questions.get(use.run) ?? askToGoOn(core, use.run, reached, cap, signal);
  questions.set(use.run, question);
  const isAgreed = await question.catch((error: unknown) => {
    // A question that was withdrawn, as when the script that asked it ended, is no answer for the rest of the run.
    if (questions.get(use.run) === question) questions.delete(use.run);
    if (isOwn) throw error;
  });
  if (isAgreed === undefined) return keepWithinCap(core, use, signal);
  if (isAgreed) return;
  throw new LyraError(
    "blocked",
    say`${reached} The work so far is kept. Continue this conversation to be asked again.`,
    {
      field: "dailyDollars",
      next: { topic: "change-spending-cap" },
    },
  );
}
