import type { Figures } from "./measures.ts";

/**
 * Takes the measures in turn, round after round, so that a busy moment hits them all alike, and gives each one's
 * medians. A first round only warms the caches.
 */
export async function interleaved<Name extends string>(
  rounds: number,
  measures: Record<Name, () => Promise<Partial<Figures>>>,
): Promise<Record<Name, Figures>> {
  const samples = Object.keys(measures).map((name) => ({ name: name as Name, taken: [] as Partial<Figures>[] }));
  for (let round = 0; round <= rounds; round++) {
    for (const { name, taken } of samples) taken.push(await measures[name]());
  }
  const medians = samples.map(({ name, taken: [_warmUp, ...taken] }) => [
    name,
    { time: median(taken, "time"), peakMiB: median(taken, "peakMiB") },
  ]);
  return Object.fromEntries(medians);
}

function median(samples: Partial<Figures>[], field: keyof Figures): number {
  const sorted = samples.flatMap((sample) => sample[field] ?? []).sort((a, b) => a - b);
  return sorted[sorted.length >> 1] ?? Number.NaN;
}

export function figure(value: number, unit: string): string {
  return `${value.toLocaleString("en", { maximumSignificantDigits: 3 })}${unit}`;
}

export function markdownTable(head: string[], rows: string[][]): string {
  return [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}
