import { formatLocalTime } from "@lyra/platform";
import { LyraError, say, type Words, wordedQuestion } from "@lyra/tool-schemas";
import type { Core } from "../../kernel/core.ts";
import type { ModelRun, ModelUse } from "../../kernel/kernel.ts";
import { getMark, setMark } from "../../kernel/store/marks.ts";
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

const today = (): string => formatLocalTime(new Date()).slice(0, 10);

const money = (dollars: number): string => `$${dollars.toFixed(dollars < 0.1 ? 4 : 2)}`;

/** By every process that uses this data folder. */
function spentToday({ database }: Core, model?: string): number {
  const sql = "SELECT total(dollars) AS dollars FROM usage WHERE day = ?1 AND (?2 IS NULL OR model = ?2)";
  return database().get<{ dollars: number }>(sql, today(), model ?? null)?.dollars ?? 0;
}

function limitToday({ database }: Core, cap: number): number {
  const allowance = getMark<Allowance>(database(), MARK);
  return allowance?.day === today() && allowance.cap === cap ? allowance.upTo : cap;
}

/** A server on this device may be a gateway that names its price only in its replies. */
const isFree = (core: Core, { prices, onDevice, model }: ModelUse): boolean =>
  prices ? prices.input + prices.output === 0 : onDevice && spentToday(core, model) === 0;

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
  const { dailyDollars: cap } = core.settings.read();
  if (!cap) return;
  priceEarlierRows(core);
  const spent = spentToday(core);
  if (spent < limitToday(core, cap) || isFree(core, use)) return;
  const reached = say`Today's replies have cost ${money(spent)}, and the daily cap is ${money(cap)}.`;
  const question = questions.get(use.run) ?? askToGoOn(core, use.run, reached, cap, signal);
  questions.set(use.run, question);
  if (await question) return;
  throw new LyraError(
    "blocked",
    say`${reached} The work so far is kept. Continue this conversation to be asked again.`,
    {
      field: "dailyDollars",
      next: { topic: "change-spending-cap" },
    },
  );
}
