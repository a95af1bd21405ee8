import net from "node:net";
import { listen } from "./remote-gate.ts";

/**
 * The account by way of a relay that keeps each command. With `cutAt` set, the line is cut once, in place of the next
 * command that it matches. With `thenDown`, no new connection is taken until `down` is cleared. A command waits
 * for what `before` gives. The next that matches `refuse` gets the answer for messages that are gone.
 */
export async function relayed(account: { id: string; url: string }, hidesNewUids = false) {
  const target = Number(new URL(account.url).port);
  const relay = {
    commands: [] as string[],
    cutAt: undefined as ((command: string) => boolean) | undefined,
    before: undefined as ((command: string) => unknown) | undefined,
    refuse: undefined as RegExp | undefined,
    thenDown: false,
    down: false,
  };
  const { port } = await listen((client) => {
    if (relay.down) return void client.destroy();
    const server = net.connect(target, "127.0.0.1").on("error", () => {});
    // Dovecot tells the new uids even when it does not announce UIDPLUS.
    server.on("data", (chunk) => {
      const text = chunk.toString("latin1");
      client.write(hidesNewUids ? text.replace(/\[COPYUID [^\]]*\] /, "") : text, "latin1");
    });
    server.on("close", () => client.end());
    client.on("close", () => server.destroy());
    client.on("data", async (chunk) => {
      const command = /^\w+ (.*)/.exec(chunk.toString())?.[1] ?? "";
      if (command) relay.commands.push(command);
      if (relay.before) await relay.before(command);
      if (relay.refuse?.test(command)) {
        relay.refuse = undefined;
        return void client.write(
          `${chunk.toString().split(" ")[0]} NO Some of the requested messages no longer exist.\r\n`,
        );
      }
      if (!relay.cutAt?.(command)) return void server.write(chunk);
      Object.assign(relay, { cutAt: undefined, down: relay.thenDown });
      client.destroy();
    });
  });
  return { relay, account: { ...account, url: account.url.replace(`:${target}`, `:${port}`) } };
}
