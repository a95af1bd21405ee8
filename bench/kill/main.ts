import { killEvents } from "./event.ts";
import { killRuns, seeded } from "./kills.ts";
import { killSchedules } from "./schedule.ts";
import { killTransfers } from "./transfer.ts";

const [count = "200", seed = "1"] = process.argv.slice(2);
if (!/^[1-9]\d*$/.test(count)) {
  console.error("Usage: npm run bench:kill -- [KILLS] [SEED]");
  process.exit(2);
}
console.error(`Killing ${count} runs. Each takes about a second.`);
const landings = Map.groupBy(await killRuns(Number(count), seed), (landing) => landing);
const where = [...landings].sort().map(([landing, { length }]) => `${length} ${landing}`);
console.log(`${count} kills with seed ${seed} did no harm: ${where.join(", ")}.`);
const scheduled = Math.ceil(Number(count) / 10);
await killSchedules(scheduled, seeded(seed));
console.log(`Nor did ${scheduled} kills of the service during a scheduled run.`);
await killTransfers(scheduled, seeded(seed));
console.log(`Nor did ${scheduled} kills each of a folder's fetch and upload.`);
const told = await killEvents(scheduled, seeded(seed));
console.log(`Nor did ${scheduled} kills while files arrived for a task. ${told} cut a change short, and said so.`);
