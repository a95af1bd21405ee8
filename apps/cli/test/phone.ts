import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { onTestFinished } from "vitest";
import { scratch } from "../../../test/scratch.ts";

/** The built CLI. `npm test` builds it first. */
export const LYRA_BIN = process.env.LYRA_BIN ?? path.join(import.meta.dirname, "../dist/lyra.js");

type Env = Record<string, string | undefined>;

export const jsonLines = (text: string): any[] =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** Variables under which `lyra` can connect only to `url` and its own service, and finds the same server on port `alsoAt`. */
export const reachingOnly = (url: string, alsoAt?: number): Env => ({
  NODE_OPTIONS: `--require ${JSON.stringify(path.join(import.meta.dirname, "only-stand-in.cjs"))}`,
  STAND_IN_PORT: new URL(url).port,
  STAND_IN_ALSO_AT: alsoAt?.toString(),
});

/** A throw-away phone for the running test: shared storage, a workspace in it that holds `files`, and no data yet. */
export function phone(files: Record<string, string | Uint8Array> = {}, moreEnv: Env = {}) {
  const root = scratch(Object.fromEntries(Object.entries(files).map(([name, text]) => [`storage/Lyra/${name}`, text])));
  const storage = path.join(root, "storage");
  const workspace = path.join(storage, "Lyra");
  const data = path.join(root, "data");
  fs.mkdirSync(workspace, { recursive: true });
  const places = { HOME: root, LYRA_HOME: data, LYRA_WORKSPACE: workspace, LYRA_STORAGE_ROOT: storage };
  const env: Env = { PATH: process.env.PATH, TMPDIR: process.env.TMPDIR, ...places, ...moreEnv };

  /** Starts `lyra` with its input left open. It is killed when the test ends. */
  function start(args: string[], options: { env?: Env } = {}) {
    const child = spawn(process.execPath, [LYRA_BIN, ...args], { cwd: workspace, env: { ...env, ...options.env } });
    onTestFinished(() => void child.kill("SIGKILL"));
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"] as const)
      child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
    child.stdin.on("error", () => {});
    const ended = new Promise<typeof output & { code: number | null }>((resolve) =>
      child.on("close", (code) => resolve({ ...output, code })),
    );
    return { child, output, ended };
  }

  /** Runs `lyra` to its end. */
  function lyra(args: string[], options: { input?: string | Uint8Array; env?: Env } = {}) {
    const { child, ended } = start(args, options);
    child.stdin.end(options.input ?? "");
    return ended;
  }

  /** The result of one call, approved ahead unless `flags` says otherwise. */
  async function tool(name: string, args: unknown, flags = ["--yes"]) {
    const { stdout, stderr } = await lyra(["tool", name, "-", "--json", ...flags], { input: JSON.stringify(args) });
    if (!stdout) throw new Error(`${name} printed no result: ${stderr}`);
    return JSON.parse(stdout);
  }

  const at = (name: string) => path.resolve(workspace, name);
  const text = (name: string) => fs.readFileSync(at(name), "utf8");
  return {
    root,
    storage,
    workspace,
    data,
    env,
    at,
    text,
    has: (name: string) => fs.existsSync(at(name)),
    start,
    lyra,
    tool,
  };
}

export type Phone = ReturnType<typeof phone>;
