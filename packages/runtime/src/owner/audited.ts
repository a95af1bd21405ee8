import type { Words } from "@lyra/tool-schemas";
import type { Kernel } from "../kernel/kernel.ts";

type Method = (...args: never[]) => unknown;

/** The methods of `Target` that change something, each with the summary of a call, or nothing if that one does not. */
export type Summaries<Target> = {
  [Key in keyof Target]?: Target[Key] extends (...args: infer Args) => unknown
    ? (...args: Args) => Words | undefined
    : never;
};

/** `target`, with each method in `summaries` passing the gate in the owner's name. `name` labels its rows in the log. */
export function audited<Target extends object>(
  { gate, insideAgent }: Pick<Kernel, "gate" | "insideAgent">,
  name: string,
  target: Target,
  summaries: Summaries<Target>,
): Target {
  // A lyra that the agent started is not the owner. The log has the command that started it.
  if (insideAgent) return target;
  const methods = Object.entries(summaries as Record<string, Method>).map(([key, summarise]) => {
    const method: Method = (...args) => {
      const work = (): unknown => (target[key as keyof Target] as Method)(...args);
      const summary = summarise(...args) as Words | undefined;
      return summary === undefined ? work() : gate().byOwner({ name, summary }, work);
    };
    return [key, method];
  });
  return { ...target, ...Object.fromEntries(methods) };
}
