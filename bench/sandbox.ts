import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

/** The built CLI. */
export const LYRA_BIN = path.resolve(
  process.env.LYRA_BIN ?? path.join(import.meta.dirname, "../apps/cli/dist/lyra.js"),
);

export type Env = Record<string, string | undefined>;

export interface Ending {
  /** Absent if a signal ended it. */
  code: number | null;
  stdout: string;
  stderr: string;
  /** By `performance.now()`. */
  exited: number;
}

export interface Started {
  child: ChildProcessWithoutNullStreams;
  started: number;
  ended: Promise<Ending>;
}

/** A throw-away home folder with a workspace in it. Programs started there see none of the person's variables. */
export interface Sandbox {
  home: string;
  workspace: string;
  env: Env;
  /** Writes a file, by its path from the home folder. */
  write(name: string, content: string): void;
  /** Starts Node in the workspace. */
  start(args: string[], env?: Env): Started;
}

export async function inSandbox<Result>(work: (sandbox: Sandbox) => Promise<Result>): Promise<Result> {
  const home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "lyra-bench-")));
  const workspace = path.join(home, "work");
  const env = { PATH: process.env.PATH, TMPDIR: process.env.TMPDIR, HOME: home };
  const children = new Set<ChildProcessWithoutNullStreams>();
  fs.mkdirSync(workspace);

  function write(name: string, content: string): void {
    fs.mkdirSync(path.dirname(path.join(home, name)), { recursive: true });
    fs.writeFileSync(path.join(home, name), content);
  }

  function start(args: string[], more?: Env): Started {
    const started = performance.now();
    const child = spawn(process.execPath, args, { cwd: workspace, env: { ...env, ...more } });
    const output = { stdout: "", stderr: "", exited: 0 };
    for (const name of ["stdout", "stderr"] as const)
      child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
    children.add(child);
    child.on("exit", () => {
      output.exited = performance.now();
      children.delete(child);
    });
    const ended = new Promise<Ending>((resolve) => child.on("close", (code) => resolve({ ...output, code })));
    return { child, started, ended };
  }

  try {
    return await work({ home, workspace, env, write, start });
  } finally {
    for (const child of children) child.kill("SIGKILL");
    fs.rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** Closes a program's input and waits for its end. Throws unless it succeeds. */
export async function finish({ child, ended }: Started): Promise<Ending> {
  child.stdin.end();
  const ending = await ended;
  if (ending.code === 0) return ending;
  const said = `${ending.stderr}${ending.stdout}`.slice(-2000);
  throw new Error(`${child.spawnargs.slice(1).join(" ")} ended with code ${ending.code}:\n${said}`);
}
