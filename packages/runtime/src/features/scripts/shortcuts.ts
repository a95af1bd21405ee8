// Ways to start a saved script from Android. They give it no rights: each run has its card.
import fs from "node:fs";
import path from "node:path";
import { shellQuote } from "@lyra/platform";
import { LyraError, say } from "@lyra/tool-schemas";
import type { Core } from "../../kernel/core.ts";
import { ownCommand } from "../../kernel/own-command.ts";
import { throughLogin, writeShellScript } from "../../kernel/termux-launch.ts";

export type ShortcutKind = "widget" | "tasker";

const FOLDERS = { widget: ".shortcuts", tasker: ".termux/tasker" };

const fileOf = (core: Core, name: string, kind: ShortcutKind): string =>
  path.join(core.places().home, FOLDERS[kind], name);

const heading = (core: Core): string =>
  `# Made by Lyra, which removes it with its script.\nexport LYRA_HOME=${shellQuote(core.dataPath())}\n`;

function isOwn(core: Core, file: string): boolean {
  const isFile = fs.lstatSync(file, { throwIfNoEntry: false })?.isFile();
  return !!isFile && fs.readFileSync(file, "utf8").includes(heading(core));
}

/** Gives the file that it wrote. The script will run in the present workspace. */
export function addShortcut(core: Core, name: string, kind: ShortcutKind): string {
  const lyra = ownCommand();
  if (!core.places().termux || !lyra)
    throw new LyraError("unavailable", say`Shortcuts are for the lyra command in Termux.`);
  const file = fileOf(core, name, kind);
  if (fs.lstatSync(file, { throwIfNoEntry: false }) && !isOwn(core, file))
    throw new LyraError("exists", say`${file} is not Lyra's. Move it, or save the script under another name.`);
  const run = [process.execPath, fs.realpathSync(lyra), "scripts", "run", "--workspace", core.places().workspace];
  const body =
    kind === "widget"
      ? // The terminal closes when this ends.
        `${throughLogin(core, [...run, name])}\nprintf '\\nPress Enter to close. '\nread -r _`
      : // A variable reads the same in every login shell, and is never taken for code.
        `export LYRA_INPUT="$1"\nexec ${throughLogin(core, [...run, "--queue", "--json", "--", name], '"$LYRA_INPUT"')}`;
  writeShellScript(core, file, heading(core) + body);
  return file;
}

export function removeShortcuts(core: Core, name: string): void {
  for (const kind of ["widget", "tasker"] as const) {
    const file = fileOf(core, name, kind);
    if (isOwn(core, file)) fs.rmSync(file);
  }
}
