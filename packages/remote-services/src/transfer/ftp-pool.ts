import { setTimeout as sleep } from "node:timers/promises";
import { codeOf } from "@lyra/platform";
import { endpointOf, type Login } from "../account.ts";
import { connectionLost } from "../failures.ts";
import type { RemoteConnection } from "../files/connection.ts";
import { inParallel } from "../files/parallel.ts";
import { type FtpLogin, ftpLogin } from "./ftp.ts";

const MOST_LOGINS = 4;
const TOO_MANY_LOGINS = "421";
const RETRY_MS = 400;
/** How many files' times are asked for in one go, and how long the server may take over them. */
const BATCH = 250;
const BATCH_MS = 4000;

/** FTP does one thing at a time, so calls that overlap get further logins, as many as the server allows. */
export function ftpConnection(login: Login): RemoteConnection {
  const first = ftpLogin(login);
  const all = [first];
  const idle = [first];
  const waiting: PromiseWithResolvers<FtpLogin>[] = [];
  let mayGrow = true;
  let isClosed = false;

  function release(free: FtpLogin): void {
    const next = waiting.shift();
    if (next) next.resolve(free);
    else idle.push(free);
  }

  function grow(): void {
    const added = ftpLogin(login);
    all.push(added);
    added.open().then(
      () => release(added),
      () => {
        mayGrow = false;
        added.close(false);
      },
    );
  }

  function take(): FtpLogin | Promise<FtpLogin> {
    if (isClosed) throw connectionLost(endpointOf(login.account));
    const free = idle.shift();
    if (free) return free;
    const turn = Promise.withResolvers<FtpLogin>();
    waiting.push(turn);
    if (mayGrow && all.length < MOST_LOGINS) grow();
    return turn.promise;
  }

  async function use<Value>(work: (one: FtpLogin) => Promise<Value>): Promise<Value> {
    const one = await take();
    return work(one).finally(() => release(one));
  }

  /**
   * Gives the first so many times. Some servers drop commands that come before the last reply, so this takes a login of
   * its own, and gives that up if it stalls.
   */
  async function timesInBatches(paths: string[]): Promise<(string | undefined)[]> {
    const times: (string | undefined)[] = [];
    const own = ftpLogin(login);
    const stall = setTimeout(() => own.close(false), BATCH_MS);
    all.push(own);
    try {
      await own.open();
      while (times.length < paths.length) {
        stall.refresh();
        times.push(...(await own.exactTimes(paths.slice(times.length, times.length + BATCH))));
      }
    } catch {
      // The rest are asked for one by one.
    }
    clearTimeout(stall);
    own.close(false);
    all.splice(all.indexOf(own), 1);
    return times;
  }

  /** A server that allows one login may not yet have seen the last session end. */
  async function openFirst(retries = 3): Promise<string> {
    try {
      return await first.open();
    } catch (error) {
      if (codeOf(error) !== TOO_MANY_LOGINS || retries === 0) throw error;
      await sleep(RETRY_MS);
      if (isClosed) throw error;
      return openFirst(retries - 1);
    }
  }

  return {
    concurrency: MOST_LOGINS,
    open: () => openFirst(),
    stat: (path) => use((one) => one.stat(path)),
    list: (folder) => use((one) => one.list(folder)),
    async exactTimes(paths) {
      const times = paths.length > MOST_LOGINS * 4 ? await timesInBatches(paths) : [];
      await inParallel([...paths.entries()].slice(times.length), MOST_LOGINS, async ([at, path]) => {
        [times[at]] = await use((one) => one.exactTimes([path]));
      });
      return times;
    },
    makeFolder: (path) => use((one) => one.makeFolder(path)),
    read: (file, sink, start) => use((one) => one.read(file, sink, start)),
    write: (path, source, file) => use((one) => one.write(path, source, file)),
    rename: (from, to, replace) => use((one) => one.rename(from, to, replace)),
    remove: (path) => use((one) => one.remove(path)),
    traffic: () => all.reduce((sum, one) => sum + one.traffic(), 0),
    close() {
      isClosed = true;
      for (const turn of waiting.splice(0)) turn.reject(connectionLost(endpointOf(login.account)));
      for (const one of all) one.close(false);
    },
  };
}
