// One connection that stays in a folder, idling between the checks of all who watch it.
import { setTimeout as sleep } from "node:timers/promises";
import { LyraError, say } from "@lyra/tool-schemas";
import { DEFAULT_TIMEOUT_MS, type Login } from "../account.ts";
import { openFolder } from "./folders.ts";
import type { Imap } from "./imap.ts";

/** A server that hangs up at once must not be called again at once. */
const RECONNECT_MS = 15_000;
const PATIENCE = 3;

export interface HeldFolder {
  /** Runs `work` in the open folder, after any other. A connection that has died meanwhile is made anew. */
  use<Value>(work: (imap: Imap) => Promise<Value>, signal: AbortSignal): Promise<Value>;
  /** Keeps the connection until `signal` aborts, and reports new mail and a lost connection. */
  watch(changed: () => void, signal: AbortSignal): void;
}

interface Connection {
  /** The login that it was made with. */
  key: string;
  imap: Promise<Imap>;
  /** Rejects once it has ended. */
  ended: Promise<never>;
  stop: AbortController;
}

export function holdFolder(findLogin: () => Login, folder: string | undefined, timeoutMs?: number): HeldFolder {
  const listeners = new Set<() => void>();
  let current: Connection | undefined;
  let turn: Promise<unknown> = Promise.resolve();

  function report(): void {
    for (const listener of listeners) listener();
  }

  function connect(login: Login, withImap: typeof import("./imap.ts").withImap): Connection {
    const stop = new AbortController();
    const opened = Promise.withResolvers<Imap>();
    const began = Date.now();
    // Silence is what idling is, so `attempt` keeps the time.
    const ended = withImap(login, { signal: stop.signal, timeoutMs, patience: () => Infinity }, async (imap) => {
      await openFolder(imap, folder);
      imap.client.on("exists", report);
      opened.resolve(imap);
      await new Promise((resolve) => imap.client.once("close", resolve));
      const wait = Math.max(0, began + RECONNECT_MS - Date.now());
      if (!stop.signal.aborted) setTimeout(report, wait).unref();
      throw new LyraError("failed", say`The connection to ${login.account.id} was lost.`);
    });
    const connection = { key: JSON.stringify(login), imap: opened.promise, ended, stop };
    ended.catch(() => current === connection && disconnect());
    return connection;
  }

  function disconnect(): void {
    current?.stop.abort();
    current = undefined;
  }

  async function attempt<Value>(work: (imap: Imap) => Promise<Value>, signal: AbortSignal): Promise<Value> {
    const { withImap } = await import("./imap.ts");
    signal.throwIfAborted();
    const login = findLogin();
    current ??= connect(login, withImap);
    const done = new AbortController();
    const limit = PATIENCE * (timeoutMs ?? DEFAULT_TIMEOUT_MS);
    const tooLate = sleep(limit, undefined, { signal: AbortSignal.any([signal, done.signal]) }).then(() =>
      Promise.reject(new LyraError("timeout", say`${login.account.id} stopped answering.`)),
    );
    try {
      const { imap, ended } = current;
      const value = await Promise.race([imap.then(work), ended, tooLate]);
      if (listeners.size === 0) disconnect();
      else (await imap).client.idle().catch(() => {});
      return value;
    } catch (error) {
      disconnect();
      throw error;
    } finally {
      done.abort();
    }
  }

  async function use<Value>(work: (imap: Imap) => Promise<Value>, signal: AbortSignal): Promise<Value> {
    signal.throwIfAborted();
    // An account that was changed or removed is not read with its old login.
    const key = current?.key;
    try {
      if (key && key === JSON.stringify(findLogin())) return await attempt(work, signal);
    } catch {
      signal.throwIfAborted();
    }
    disconnect();
    return attempt(work, signal);
  }

  return {
    use(work, signal) {
      const used = turn.then(() => use(work, signal));
      turn = used.catch(() => {});
      return used;
    },
    watch(changed, signal) {
      listeners.add(changed);
      signal.addEventListener("abort", () => {
        listeners.delete(changed);
        if (listeners.size === 0) disconnect();
      });
    },
  };
}
