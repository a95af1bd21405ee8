import type { Escalation } from "../findings.ts";
import type { OptionList } from "../options.ts";
import type { ProgramRule } from "./rule.ts";

/** Shells whose scripts the parser reads as they do. */
export const BASH_LIKE = "sh bash dash ash";
/** Their scripts are judged too, but never trusted. */
export const OTHER_SHELLS = "zsh ksh mksh fish csh tcsh source .";
/** Named without a version number. */
export const INTERPRETERS =
  "python pypy node nodejs deno bun tsx ts-node perl ruby php lua luajit tclsh expect rscript julia osascript pwsh";

/** A program that runs another. In an example, `%` stands for the inner command. */
export interface Wrapper extends ProgramRule {
  /** Any other option makes the call a change. */
  options?: OptionList;
  /** Its own operands before the command, each skipped if it matches. */
  skips?: RegExp[];
  /** Options whose value is a script. */
  script?: OptionList;
  /** Options whose value is the folder to run in. */
  folder?: OptionList;
  /** Options that make it write. */
  writes?: OptionList;
  /** It takes `NAME=value` before the command. */
  assigns?: true;
  /** It joins its operands into a script. */
  joins?: true;
  /** It adds arguments from standard input. */
  feeds?: true;
  /** With no command it runs a shell, which reads standard input. */
  opensShell?: true;
  /** It is a change in itself, whatever it runs. */
  changes?: true;
  remote?: true;
  escalates?: Escalation;
}

const ANY = /^/;
const NOTIFICATION_ACTIONS = "--action= --on-delete= --button1-action= --button2-action= --button3-action=";

// biome-ignore format: one row a line reads as a table
export const WRAPPERS: Wrapper[] = [
  {
    programs: "env", options: "-i0 -uCS= --ignore-environment --unset= --chdir= --split-string=", assigns: true,
    script: "-S --split-string", writes: "-S --split-string", folder: "-C --chdir", examples: ["env -i LANG=C %", "env -u A -- %", "env -S '%'"],
  },
  { programs: "command builtin", options: "-p", examples: ["command -p %"] },
  { programs: "exec", options: "-cl -a=", writes: "-a", examples: ["exec %"] },
  { programs: "busybox toybox toolbox", examples: ["busybox %"] },
  { programs: "nice", options: "-0123456789 -n= --adjustment=", examples: ["nice -n 5 %", "nice -5 %"] },
  { programs: "timeout", options: "-v -ks= --foreground --preserve-status --kill-after= --signal=", skips: [ANY], examples: ["timeout -s KILL 5 %"] },
  { programs: "time", options: "-pv -fo= --format= --output=", writes: "-o --output", examples: ["/usr/bin/time -f %e %"] },
  { programs: "stdbuf", options: "-ioe=", examples: ["stdbuf -oL %"] },
  { programs: "watch", options: "-bcdegtx -n= --interval=", joins: true, examples: ["watch -n 1 '%'"] },
  {
    programs: "xargs", feeds: true,
    options: "-0oprtx -eil? -adEIJLnPs= --null --no-run-if-empty --verbose --replace --arg-file= --delimiter= --max-args= --max-procs= --max-chars=",
    examples: ["xargs -0 -n 1 %", "xargs -I{} % {}"],
  },
  { programs: "parallel", options: "-0kmqX -adIjnNP= --jobs=", feeds: true, joins: true, changes: true, examples: ["parallel -j 2 % ::: a"] },

  { programs: "sudo", options: "-AbEHiknPsS -CDghprtTuU= --user= --group= --chdir= --login --shell", writes: "-his --login --shell", folder: "-D --chdir", assigns: true, opensShell: true, escalates: "sudo", examples: ["sudo -u root %", "echo '%' | sudo -s"] },
  { programs: "doas", options: "-n -u=", opensShell: true, escalates: "doas", examples: ["doas %"] },
  { programs: "pkexec", options: "--user=", opensShell: true, escalates: "pkexec", examples: ["pkexec %"] },
  { programs: "su", options: "-lmp -cs= --login --command= --shell=", script: "-c --command", writes: "-s --shell", skips: [/^-$/, /^[\w.-]+$/], opensShell: true, escalates: "su", examples: ["su -c '%'", "su - root -c '%'", "su 0 %", "su -c %"] },
  { programs: "tsu", options: "-c=", script: "-c", opensShell: true, escalates: "tsu", examples: ["tsu -c '%'"] },
  { programs: "rish", options: "-c=", script: "-c", opensShell: true, escalates: "rish", examples: ["rish -c '%'", "echo '%' | rish"] },

  { programs: "nohup setsid ionice fakeroot unbuffer chronic caffeinate nsenter unshare termux-chroot", options: "-cnt=", changes: true, examples: ["nohup %", "ionice -c 3 %"] },
  { programs: "strace ltrace", options: "-eEopsu=", changes: true, examples: ["strace -o log %"] },
  { programs: "chroot run-as taskset chrt", skips: [ANY], opensShell: true, changes: true, examples: ["run-as com.example %"] },
  { programs: "flock script runuser sg", options: "-cuwE= --command=", script: "-c --command", skips: [/[/.]|lock/], changes: true, examples: ["flock a.lock %", "script -qc '%' /dev/null"] },
  { programs: "proot", options: "-bkmqrRSwi= --bind= --rootfs= --cwd=", folder: "-w --cwd", opensShell: true, changes: true, examples: ["proot -0 -r root %"] },
  { programs: "proot-distro pd", options: "-ubwe= --user= --bind= --work-dir= --env= --kernel= --hostname=", skips: [ANY, ANY], folder: "--work-dir", opensShell: true, changes: true, examples: ["proot-distro login debian --user a -- %"] },
  { programs: "adb", options: "-sHP=", skips: [ANY], joins: true, opensShell: true, changes: true, examples: ["adb shell %"] },
  { programs: "ssh", options: "-bBcDeEFiIJlLmoOpQRSwW=", skips: [ANY], joins: true, opensShell: true, changes: true, remote: true, examples: ["ssh -p 22 host '%'"] },
  { programs: "tmux screen", options: "-cfLnsSt=", skips: [/^(new|new-session|new-window|send-keys|send|run-shell)$/], joins: true, changes: true, examples: ["tmux new -d -s a '%'"] },
  {
    programs: "termux-notification", changes: true, script: NOTIFICATION_ACTIONS.replaceAll("=", ""),
    options: `-cit= --content= --id= --title= --button1= --button2= --button3= --priority= --group= --channel= --icon= --vibrate= ${NOTIFICATION_ACTIONS}`,
    examples: ["termux-notification -t a --action '%'", "termux-notification --action ls --button1 b --button1-action '%'"],
  },
  { programs: "trap", joins: true, changes: true, examples: ["trap '%' EXIT"] },
  { programs: "eval", joins: true, examples: ["time eval '%'"] },
];

/** Where shell commands stand inside other text. The `python` row serves every interpreter. */
export const EMBEDDED: (ProgramRule & { pattern: RegExp })[] = [
  { programs: "alias", pattern: /=(?<script>.+)/gs, examples: ["alias x='%'"] },
  { programs: "git", pattern: /^(alias\.[\w-]+=!|core\.\w+=)(?<script>.+)/gs, examples: ["git -c alias.x='!%' x"] },
  {
    programs: "python awk gawk mawk nawk",
    pattern: /\b(system|popen|exec|execSync|run|call)[ (]+(["'])(?<script>[^\n]{1,1000}?)\2/g,
    examples: [`awk 'BEGIN { system("%") }'`, `node -e 'child_process.execSync("%")'`],
  },
];
