import type { UsageQuery, UsageReport, UsageSum } from "@lyra/runtime";
import { type Action, defineCommand, type Flags, type Invocation, UsageError } from "../command.ts";
import { countOf, jsonFlag } from "../flags.ts";
import { note, print, printJson, printList } from "../output.ts";

const flags = { days: { value: "N", about: "Count only the last N days (30)" }, ...jsonFlag } as const satisfies Flags;
const USUAL_DAYS = 30;

function words({ input, cached, output, dollars, unpriced }: UsageSum): string {
  const short = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 }).format;
  const hits = Math.round((100 * cached) / (input || 1));
  const money = dollars === undefined ? "" : `, ${unpriced ? "over " : ""}$${dollars.toFixed(dollars < 0.1 ? 4 : 2)}`;
  return `${short(input)} in (${hits}% cached), ${short(output)} out${money}`;
}

async function show({ lyra, flags: given }: Invocation<typeof flags>, by: UsageQuery["by"]): Promise<void> {
  const days = countOf("days", given.days) ?? USUAL_DAYS;
  const { rows, total } = await lyra.usage({ by, days });
  const row = ({ key, title = "(deleted)", ...sum }: UsageReport["rows"][number]): string[] =>
    by === "conversation" ? [key, `${words(sum)}: ${title}`] : [key || "(not recorded)", words(sum)];
  await printList(rows, { json: given.json, row, empty: `No model was used in the last ${days} days.` });
  if (rows.length > 0 && !given.json) note(`In ${days} days: ${words(total)}`);
}

async function cap({ lyra, flags: given }: Invocation<typeof flags>, typed?: string): Promise<void> {
  if (typed !== undefined) {
    const isOff = /^(off|none)$/i.test(typed);
    const dollars = Number(/^\$?(\d*\.?\d+)$/.exec(typed.trim())?.[1]);
    if (!isOff && !(dollars > 0))
      throw new UsageError("The cap is a number of US dollars above 0, such as 2.50, or off.");
    lyra.settings.set("dailyDollars", isOff ? undefined : dollars);
  }
  const { dailyDollars } = lyra.settings.read();
  const { dollars: today = 0 } = (await lyra.usage({ days: 1 })).total;
  if (given.json) return printJson({ cap: dailyDollars ?? null, today });
  print(
    `${dailyDollars ? `The daily cap is $${dailyDollars}` : "There is no daily cap"}. Today's replies have cost $${today.toFixed(2)}.`,
  );
}

const actions: Action<typeof flags>[] = [
  { usage: "[days]", about: "Tokens and money by day", run: (cli) => show(cli, "day") },
  { usage: "models", about: "The same by model", run: (cli) => show(cli, "model") },
  { usage: "conversations", about: "The same by conversation", run: (cli) => show(cli, "conversation") },
  { usage: "cap [DOLLARS]", about: "Show or set a day's cap; off removes it", run: cap },
];

export const command = defineCommand({
  flags,
  actions,
  notes: "Money is what each reply cost when it was made, and is shown only where the price is known.",
});
