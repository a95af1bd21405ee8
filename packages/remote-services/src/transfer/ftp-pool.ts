import { endpointOf, type Login } from "../account.ts";
import { connectionLost } from "../failures.ts";
import type { RemoteConnection } from "../files/connection.ts";
import { type FtpLogin, ftpLogin } from "./ftp.ts";

const MOST_LOGINS = 4;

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

  return {
    concurrency: MOST_LOGINS,
    open: first.open,
    stat: (path) => use((one) => one.stat(path)),
    list: (folder) => use((one) => one.list(folder)),
    exactTime: (path) => use((one) => one.exactTime(path)),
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
