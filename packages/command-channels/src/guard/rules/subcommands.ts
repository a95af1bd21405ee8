import type { OptionList } from "../options.ts";
import type { ProgramRule } from "./rule.ts";

/** Programs for which a standing rule covers one subcommand. */
export const WITH_SUBCOMMANDS =
  "git npm pnpm yarn pip pip3 pkg apt apt-get brew cargo go pm am settings svc systemctl sv gh";

/** Their arguments say what is removed, replaced or sent, so a rule covers only the very words. */
export const EXACT_SUBCOMMANDS = [
  { programs: "git", subcommands: "rm mv checkout restore reset clean apply am stash branch tag worktree remote push" },
  { programs: "settings", subcommands: "put delete" },
  { programs: "pm", subcommands: "grant revoke disable disable-user hide suspend" },
  { programs: "gh", subcommands: "repo api release pr issue gist secret" },
];

/** Programs that change something, and can do no harm whatever their arguments. A rule covers them all. */
export const HARMLESS = `mkdir touch mktemp sync termux-toast termux-vibrate termux-torch termux-brightness
  termux-wake-lock termux-wake-unlock termux-media-scan`;

/** Options that come before a subcommand. `others` take a value too, but are not harmless. */
export const LEADING_OPTIONS: { programs: string; harmless: OptionList; others: OptionList }[] = [
  {
    programs: "git",
    harmless: "-P -C= --no-pager --no-optional-locks --literal-pathspecs",
    others: "-c= --git-dir= --work-tree= --namespace= --config-env=",
  },
  { programs: "apt apt-get apt-cache pkg", harmless: "-q", others: "-oct=" },
  { programs: "npm pnpm yarn", harmless: "-g --global", others: "-C= --prefix= --filter= --cwd=" },
  { programs: "pm settings", harmless: "--user=", others: "" },
  { programs: "adb fastboot", harmless: "", others: "-s=" },
];

/** Commands that run whatever they are told to, so that no standing rule covers them. */
export const NO_STANDING_RULE: (ProgramRule & { subcommands?: string; options?: OptionList })[] = [
  {
    programs: "npx pnpx bunx uvx pipx vi vim nvim ex ed emacs gdb sqlite3 psql mysql docker podman at batch lyra",
    examples: ["npx cowsay", "sqlite3 a.db .tables"],
  },
  {
    programs: "npm pnpm yarn go",
    subcommands: "exec, x, dlx, explore, create, init, node, config, set",
    examples: ["npm exec cowsay"],
    counterexamples: ["npm install"],
  },
  {
    programs: "git",
    subcommands: "config, submodule, bisect, difftool, mergetool, filter-branch, hook, log, diff, show, grep",
    examples: ["git config core.pager less"],
    counterexamples: ["git commit -m fix"],
  },
  {
    programs: "git",
    options: "--exec --upload-pack --receive-pack --config --template --output",
    examples: ["git fetch --upload-pack=./x"],
  },
  { programs: "termux-job-scheduler", options: "-s --script", examples: ["termux-job-scheduler -s a.sh"] },
  { programs: "git", subcommands: "rebase, clone", options: "-xuc", examples: ["git clone -u ./x repo"] },
  { programs: "apt apt-get pkg", options: "-oc --option", examples: ["apt install -o APT::Update::Pre-Invoke::=x jq"] },
  { programs: "rsync zip", options: "-eT --rsh --unzip-command", examples: ["rsync -e ./x a host:"] },
];
