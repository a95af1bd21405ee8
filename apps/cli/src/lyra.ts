// Imports nothing before the version check, so that an old Node gets a message and not a syntax error.
const OLDEST_NODE = [22, 19] as const;

const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
if ((major - OLDEST_NODE[0] || minor - OLDEST_NODE[1]) < 0) {
  const next = process.platform === "android" ? 'Run "pkg upgrade nodejs-lts".' : "Get it from https://nodejs.org.";
  process.stderr.write(`Lyra needs Node ${OLDEST_NODE.join(".")} or later, and this is ${process.version}. ${next}\n`);
  process.exitCode = 1;
} else {
  import("./main.ts").then(({ main }) => main(process.argv.slice(2)));
}
