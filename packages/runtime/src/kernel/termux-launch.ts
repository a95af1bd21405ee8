// Scripts that Termux's add-ons start: at boot, from the job scheduler, from a widget or from Tasker.
import fs from "node:fs";
import path from "node:path";
import { shellQuote } from "@lyra/platform";
import type { Core } from "./core.ts";

const inPrefix = ({ env }: Pick<Core, "env">, name: string): string =>
  path.join(env.PREFIX ?? "/data/data/com.termux/files/usr", name);

/** Only `login` sets up the library that makes "#!/usr/bin/env node" work on Android. `more` is shell text. */
export function throughLogin(core: Pick<Core, "env">, command: string[], more = ""): string {
  const inner = `exec ${command.map(shellQuote).join(" ")}${more && ` ${more}`}`;
  return [inPrefix(core, "bin/login"), "-c", inner].map(shellQuote).join(" ");
}

export function writeShellScript(core: Pick<Core, "env">, file: string, body: string): void {
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  fs.writeFileSync(file, `#!${inPrefix(core, "bin/sh")}\n${body}\n`, { mode: 0o700 });
}
