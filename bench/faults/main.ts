import { JOBS } from "./jobs.ts";
import { FAULTS, sweep } from "./sweep.ts";

const [pattern = "", stride = "1"] = process.argv.slice(2);
if (!/^[1-9]\d*$/.test(stride)) {
  console.error("Usage: npm run bench:faults -- [PATTERN] [STRIDE]");
  process.exit(2);
}
const canMount = process.platform === "linux" && process.getuid?.() === 0;

for (const [name, job] of Object.entries(JOBS)) {
  for (const fault of FAULTS) {
    // A job beside an undo may rightly keep that undo from ever fitting again.
    for (const during of fault === "second-job" ? (["job"] as const) : (["job", "undo"] as const)) {
      const title = `${name}, ${fault} during its ${during}`;
      if (!new RegExp(pattern).test(title)) continue;
      if (fault === "full-disk" && !canMount) console.log(`${title}: skipped, as it needs root on Linux`);
      else console.log(`${title}: no harm at ${await sweep({ job, fault, during, stride: Number(stride) })} moments`);
    }
  }
}
