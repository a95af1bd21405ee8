// Takes a fresh clone to a built one. It runs on Node 20, before anything is installed, so it is plain JavaScript.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

const BORROWED_NODE = "22.23.3";

export const root = fileURLToPath(new URL("..", import.meta.url));
const toolchain = path.join(root, ".toolchain");
const read = (name) => fs.readFileSync(path.join(root, name), "utf8");
const { packageManager, engines } = JSON.parse(read("package.json"));

const oldestNode = engines.node.replace(">=", "");
const nodeIsRecent = process.versions.node.localeCompare(oldestNode, "en", { numeric: true }) >= 0;
const platform = `${process.platform}-${process.arch}`;
const nodePackage = platform === "darwin-arm64" ? `node-bin-${platform}` : `node-${platform}`;

/** The Node that Lyra runs on: this one, or a copy from npm when this one is too old. */
export const node = nodeIsRecent
  ? process.execPath
  : path.join(toolchain, "node/node_modules", nodePackage, "bin/node");

/** The environment of the build tools. npm's own settings for this run must not reach the installs inside it. */
export const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_config_(global|loglevel|omit)$/.test(name)),
  ),
  PATH: [
    path.join(root, "node_modules/.bin"),
    path.join(toolchain, "pnpm/node_modules/.bin"),
    path.dirname(node),
    process.env.PATH,
  ].join(path.delimiter),
  TURBO_TELEMETRY_DISABLED: "1",
};

function fail(message) {
  process.stderr.write(`${message}\n`);
  process.exit(1);
}

let announced = false;

/** Says what a slow step is, after saying once that the wait does not come at each start. */
function announce(doing) {
  if (!announced) process.stderr.write("Setting Lyra up. Later starts skip this.\n");
  announced = true;
  process.stderr.write(`  ${doing}\n`);
}

/** Runs one step, and shows its output only if it fails. */
function step(command, args, { cwd = root } = {}) {
  const options = { cwd, env, stdio: ["ignore", "pipe", "pipe"], maxBuffer: Number.POSITIVE_INFINITY };
  const { status, error, stdout, stderr } = spawnSync(command, args, options);
  if (status === 0) return;
  fail(
    `${stdout ?? ""}${stderr ?? ""}Set-up stopped at "${command} ${args.join(" ")}". ${error?.message ?? "See above."}`,
  );
}

/** Does `work` unless it was last done in `folder` for the same `inputs`, and says whether it did. */
function unlessDone(folder, inputs, work) {
  const stamp = path.join(folder, "node_modules/.lyra-set-up");
  const digest = createHash("sha256").update(inputs.join("\n")).digest("hex");
  if (fs.existsSync(stamp) && fs.readFileSync(stamp, "utf8") === digest) return false;
  work();
  fs.writeFileSync(stamp, digest);
  return true;
}

/** Each tool has a folder of its own, so that a run on a newer Node leaves the borrowed one where it is. */
function fetchTool(name, specifier, finish = () => {}) {
  const folder = path.join(toolchain, name);
  unlessDone(folder, [specifier], () => {
    announce(`Fetching ${name} into .toolchain`);
    fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(path.join(folder, "package.json"), '{ "private": true }\n');
    step("npm", ["install", "--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund", specifier], {
      cwd: folder,
    });
    finish(path.join(folder, "node_modules", name));
  });
}

/** Installs and builds whatever is missing or out of date. */
export function setUp() {
  if (!nodeIsRecent) {
    if (process.platform === "android") fail(`Lyra needs Node ${oldestNode} or later. Run "pkg upgrade nodejs-lts".`);
    fetchTool("node", `${nodePackage}@${BORROWED_NODE}`);
  }
  // Each major version of npm has its own way to allow an install script, so pnpm's is run by hand.
  fetchTool("pnpm", packageManager, (cwd) => step(node, ["install.js"], { cwd }));
  const installed = unlessDone(root, [read("pnpm-lock.yaml")], () => {
    announce("Installing the dependencies");
    step("pnpm", ["install", "--frozen-lockfile", "--reporter=append-only", "--config.confirm-modules-purge=false"]);
  });
  if (installed) announce("Building");
  step("turbo", ["run", "build", "--output-logs=errors-only"]);
}

/** Hands the terminal to a program, and ends as it ends. */
export function handOver(command, args, options) {
  // Ctrl-C reaches the whole foreground group. What it means is for the program to decide.
  process.on("SIGINT", () => {});
  const { status, error } = spawnSync(command, args, { stdio: "inherit", ...options });
  if (error) fail(`Could not start ${command}: ${error.message}`);
  process.exit(status ?? 130);
}
