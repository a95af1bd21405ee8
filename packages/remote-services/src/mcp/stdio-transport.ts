// The SDK's own stdio transport keeps its parent alive, and ends only the first process, which is often just `npx`.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import type { Socket } from "node:net";
import os from "node:os";
import { codeOf, formatBytes } from "@lyra/platform";
import { LyraError, reasonFor, say } from "@lyra/tool-schemas";
import { deserializeMessage, serializeMessage, type Transport } from "@modelcontextprotocol/client";
import { normalizeMessage } from "./normalize.ts";
import type { McpProgram } from "./server.ts";
import { LARGEST_MESSAGE, type ManagedTransport } from "./transport.ts";

// What a program needs to run here, Termux included. Anything else could be a key.
const INHERITED =
  /^(HOME|PATH|USER|LOGNAME|SHELL|TERM|TMPDIR|TZ|LANG|LC_\w+|XDG_\w+|(WAYLAND_)?DISPLAY|(HTTPS?|NO)_PROXY|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|PREFIX|LD_PRELOAD|LD_LIBRARY_PATH|ANDROID_(\w+_)?(ROOT|DATA)|TERMUX_\w+)$/i;

function release(child: ChildProcess): void {
  child.unref();
  for (const pipe of child.stdio) (pipe as Socket | null)?.on("error", () => {}).unref();
}

/** Ends a process group when told to, or when this process ends in any way: even a kill closes the shell's input. */
function watchOver(group: number, env: NodeJS.ProcessEnv): () => void {
  const script = `read _; kill -s TERM -- -${group} && sleep 2 && kill -s KILL -- -${group}`;
  const shell = spawn(script, { shell: true, env, detached: true, stdio: ["pipe", "ignore", "ignore"] });
  release(shell.on("error", () => {}));
  return () => shell.stdin.destroy();
}

/** Starts the server's program in a process group of its own. */
export async function stdioTransport({
  name,
  command,
  args = [],
  env,
  cwd = os.homedir(),
}: McpProgram): Promise<ManagedTransport> {
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([key]) => INHERITED.test(key)));
  const child = spawn(command, args, { cwd, env: { ...inherited, ...env }, detached: true });
  await once(child, "spawn").catch((cause: unknown) => {
    const reason =
      codeOf(cause) === "ENOENT" ? say`${command}, or the folder ${cwd}, does not exist` : reasonFor(cause);
    throw new LyraError("unavailable", say`The MCP server ${name} could not start: ${reason}. Check its command.`, {
      cause,
    });
  });
  const endGroup = watchOver(child.pid as number, inherited);
  release(child);

  let unended = { text: "", bytes: 0 };
  let lastWords = "";
  let ending: string | undefined;

  function end(how: string): void {
    if (ending) return;
    ending = how;
    for (const pipe of child.stdio) pipe?.destroy();
    endGroup();
    transport.onclose?.();
  }

  function deliver(line: string): void {
    try {
      const message = deserializeMessage(normalizeMessage(line));
      // One at a time, since the SDK handles a notification later than a response that came after it.
      setImmediate(() => transport.onmessage?.(message));
    } catch {
      // Many servers print a banner or a log line among their messages.
    }
  }

  /** The SDK's buffer copies all that it holds for every chunk, which takes seconds for a large picture. */
  function receive(chunk: string): void {
    for (const piece of chunk.split(/(?<=\n)/)) {
      unended = { text: unended.text + piece, bytes: unended.bytes + Buffer.byteLength(piece) };
      if (unended.bytes > LARGEST_MESSAGE) {
        end(`It sent a message of more than ${formatBytes(LARGEST_MESSAGE)}.`);
        return;
      }
      if (!piece.endsWith("\n")) continue;
      deliver(unended.text);
      unended = { text: "", bytes: 0 };
    }
  }

  const transport: Transport = {
    async start() {
      child.stderr.setEncoding("utf8").on("data", (text: string) => {
        lastWords = (lastWords + text).slice(-1000);
      });
      child.stdout.setEncoding("utf8").on("data", receive);
      // Its last output may still be on the way, and a child of its own may hold the pipes open for good.
      child.on("exit", (code, signal) => setTimeout(end, 100, `It exited (${signal ?? `code ${code}`}).`));
    },
    send: async (message) => void child.stdin.write(serializeMessage(message)),
    close: async () => end("It was stopped."),
  };
  return {
    transport,
    whyClosed: () => (lastWords.trim() ? `${ending} Its last output: ${lastWords.trim()}\n` : `${ending}`),
  };
}
