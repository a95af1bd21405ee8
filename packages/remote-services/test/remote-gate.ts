import { once } from "node:events";
import net from "node:net";
import { createGate } from "@lyra/approval-audit";
import { createCommandSupport } from "@lyra/command-channels";
import { createWorkspaceAccess } from "@lyra/workspace-fs";
import { onTestFinished } from "vitest";
import { scratch } from "../../../test/scratch.ts";
import { type Account, type AccountSecrets, checkAccount, type Login, UntrustedServerError } from "../src/index.ts";
import { createSshTools } from "../src/ssh/index.ts";
import { createTransferTools } from "../src/transfer/index.ts";
import { createWebdavTools } from "../src/webdav/index.ts";

/** The account `nas`, pinned to whatever its server shows. */
export async function trusted({ url, secrets }: { url: string; secrets: AccountSecrets }): Promise<Login> {
  const account: Account = { id: "nas", url };
  await checkAccount({ account, secrets }).catch((error) => {
    if (!(error instanceof UntrustedServerError)) throw error;
    account.pins = { [error.identity.address]: error.identity.fingerprint };
  });
  return { account, secrets };
}

/** A gate with the three families over one account, and a workspace that holds `files`. It approves everything. */
export function remoteGate(login: Login, { files, timeoutMs }: { files?: any; timeoutMs?: number } = {}) {
  const workspace = scratch(files);
  const options = {
    accounts: { list: () => [login.account], secrets: () => login.secrets },
    workspace: createWorkspaceAccess({ workspace }),
    commands: createCommandSupport({ workspace, dataFolder: scratch() }),
    timeoutMs,
  };
  const tools = [createSshTools, createWebdavTools, createTransferTools].flatMap((create) => create(options));
  const gate = createGate({ tools, approve: () => true });
  const prefix = login.account.url.startsWith("dav") ? "webdav" : "file_transfer";
  const tool =
    (name: string) =>
    (args: object = {}, call?: Parameters<typeof gate.call>[2]): Promise<any> =>
      gate.call(name, { server_id: "nas", ...args }, call);
  return {
    gate,
    workspace,
    exec: tool("ssh_exec"),
    list: tool(`${prefix}_list`),
    search: tool(`${prefix}_search`),
    upload: tool(`${prefix}_upload_from_workspace`),
    download: tool(`${prefix}_download_to_workspace`),
  };
}

/** A TCP server on loopback until the running test ends. Gives its port, and every socket that it accepted. */
export async function listen(handler: (socket: net.Socket) => void) {
  const sockets: net.Socket[] = [];
  const server = net.createServer((socket) => {
    sockets.push(socket.on("error", () => {}));
    handler(socket);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return { port: (server.address() as net.AddressInfo).port, sockets };
}
