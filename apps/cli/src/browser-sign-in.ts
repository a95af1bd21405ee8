import { createInterface } from "node:readline";
import type { StartedSignIn } from "@lyra/runtime";
import type { CliHost } from "./host.ts";
import { note, print } from "./output.ts";

export const NOT_THAT_ADDRESS = "That is not the address of this sign-in. It starts with http://127.0.0.1.";

export async function openSignInPage(cli: CliHost, url: string): Promise<void> {
  if (cli.interactive) (await import("@lyra/android")).openInBrowser(url, cli.lyra.places().termux, () => {});
}

/** Sends the person to the provider's page, and waits until they are back or have pasted where it led. */
export async function finishSignIn(cli: CliHost, { url, returned, done }: StartedSignIn): Promise<void> {
  print(url);
  note("Open that page and sign in. If your browser is on another device, paste here the address that it ends at.");
  await openSignInPage(cli, url);
  const lines = createInterface({ input: process.stdin }).on("line", (line) => {
    if (line.trim() && !returned(line)) note(NOT_THAT_ADDRESS);
  });
  await done.finally(() => lines.close());
}
