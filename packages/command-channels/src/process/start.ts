import type { Readable } from "node:stream";
import type { Spool } from "./spool.ts";

export type Stream = "stdout" | "stderr";
export type OnData = (stream: Stream, bytes: Buffer) => void;

/** How a script is started. Plain JSON, so that the job supervisor can be given it. */
export interface Launch {
  file: string;
  args: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** A private folder for the pipes and the input. */
  folder: string;
  /** Standard input. */
  input?: string;
  /** Comes on both streams just before the script starts. What comes earlier is the launcher's own. */
  greeting?: string;
  /** The folder through which the output and exit code come, if the launcher's streams cannot be trusted. */
  spool?: string;
}

export interface Started {
  /** Absent if the launcher could not be started at all. */
  pid?: number;
  /** Whether the script began. If not, `notices` has what the launcher said. */
  began: Promise<boolean>;
  notices(): string;
  /** The exit code, once all that was printed before the exit has been passed on. */
  exited: Promise<number>;
  /** Settles when no process holds the streams any more. */
  closed: Promise<unknown>;
  /** Stops reading. A process that prints after this gets SIGPIPE. */
  release(): void;
}

/** Starts a launcher in a session of its own, so that it has no terminal and its group can be signalled. */
export function startProcess(
  launch: Launch,
  onData: OnData,
  follow: (folder: string, onData: OnData) => Spool,
): Started {
  const fs = process.getBuiltinModule("node:fs");
  const { spawn, spawnSync } = process.getBuiltinModule("node:child_process");
  const { Socket } = process.getBuiltinModule("node:net");
  const { signals } = process.getBuiltinModule("node:os").constants;
  const { setImmediate, setTimeout } = process.getBuiltinModule("node:timers/promises");
  const { file, args, cwd, env, folder, input = "", greeting = "" } = launch;
  const streams = ["stdout", "stderr"] as const;

  // Node's own pipes are sockets, and on Linux `echo >/dev/stderr` cannot open a socket.
  const fifos = streams.map((stream) => `${folder}/${stream}`);
  const named = process.platform !== "darwin" && spawnSync("mkfifo", fifos, { env, stdio: "ignore" }).status === 0;
  const readEnds = named ? fifos.map((fifo) => fs.openSync(fifo, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK)) : [];
  const writeEnds = named ? fifos.map((fifo) => fs.openSync(fifo, "w")) : [];
  const outputs = named ? writeEnds : (["pipe", "pipe"] as const);
  // Through a pipe, a Lyra killed while writing would leave half a script to run.
  fs.writeFileSync(`${folder}/input`, input, { mode: 0o600 });
  const stdin = fs.openSync(`${folder}/input`, "r");
  fs.unlinkSync(`${folder}/input`);
  const child = spawn(file, args, { cwd, env, detached: true, stdio: [stdin, ...outputs] });
  for (const fd of [stdin, ...writeEnds]) fs.closeSync(fd);
  const pipes = named ? readEnds.map((fd) => new Socket({ fd, writable: false })) : [child.stdout, child.stderr];

  const began = Promise.withResolvers<boolean>();
  const awaited = new Map(greeting ? streams.map((stream) => [stream, ""]) : []);
  let notices = "";
  function notice(_stream: Stream, text: Buffer | string): void {
    notices = (notices + text).slice(-2000);
  }
  function awaitGreeting(stream: Stream, bytes: Buffer): void {
    const text = awaited.get(stream) + bytes.toString("latin1");
    const at = text.indexOf(greeting);
    if (at < 0) {
      awaited.set(stream, text.slice(-greeting.length));
      notice(stream, bytes);
      return;
    }
    awaited.delete(stream);
    began.resolve(true);
    onData(stream, Buffer.from(text.slice(at + greeting.length), "latin1"));
  }
  const receive: OnData = (stream, bytes) => (awaited.has(stream) ? awaitGreeting : onData)(stream, bytes);

  const spool = launch.spool ? follow(launch.spool, receive) : undefined;
  function read(stream: Stream, index: number): Promise<unknown> {
    const pipe = pipes[index] as Readable;
    pipe.on("data", (bytes: Buffer) => (spool ? notice : receive)(stream, bytes)).on("error", () => {});
    return new Promise((resolve) => pipe.on("close", resolve));
  }
  const pipesClosed = Promise.all(streams.map(read));
  const launcherExited = new Promise<number>((resolve) => {
    child.on("spawn", () => greeting || began.resolve(true));
    child.on("exit", (code, signal) => resolve(code ?? 128 + (signal ? signals[signal] : 0)));
    child.on("error", (error) => {
      notice("stderr", error.message);
      resolve(127);
    });
  });
  const closed = spool ? Promise.race([spool.closed, launcherExited.then(spool.drain)]) : pipesClosed;

  async function exit(): Promise<number> {
    const code = await (spool ? Promise.race([spool.exited, launcherExited]) : launcherExited);
    // A child that was left behind may hold the streams for ever.
    const patience = setTimeout(spool ? 2000 : 250, undefined, { ref: false });
    await Promise.race([spool && awaited.size < 2 ? closed : pipesClosed, patience]);
    await setImmediate();
    spool?.drain();
    began.resolve(false);
    return spool?.exitCode() ?? code;
  }

  return {
    pid: child.pid,
    began: began.promise,
    notices: () => notices.trim(),
    exited: exit(),
    closed,
    release() {
      spool?.close();
      // Through a spool, the launcher only waits for children that were left behind.
      if (spool) child.kill("SIGKILL");
      for (const pipe of pipes) pipe?.destroy();
      for (const fifo of fifos) fs.rmSync(fifo, { force: true });
      child.unref();
    },
  };
}
