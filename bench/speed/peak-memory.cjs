// Loaded with --require, it says the process's peak resident memory last of all.
process.on("exit", () => {
  const fs = require("node:fs");
  // On Linux, maxRSS starts from that of the parent process.
  const status = fs.existsSync("/proc/self/status") ? fs.readFileSync("/proc/self/status", "utf8") : "";
  fs.writeSync(2, `\npeak KiB: ${/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? process.resourceUsage().maxRSS}\n`);
});
