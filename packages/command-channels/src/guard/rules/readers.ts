import type { OptionList, ParsedArguments } from "../options.ts";
import { GLOB, hasPlaceholders, hasUnknown } from "../placeholders.ts";
import type { ProgramRule } from "./rule.ts";
import { TERMUX_READERS } from "./termux.ts";
import { awkOnlyPrints, sedOnlyPrints } from "./text-programs.ts";

/** A way to call a program that only reads. With no condition, none of its options can do otherwise. */
export interface Reader extends ProgramRule {
  /** Comma-separated. The call must start with one. */
  subcommands?: string;
  /** Every option must be one of these. */
  only?: OptionList;
  /** No option may be one of these, or abbreviate one. */
  never?: OptionList;
  /** Along with `only`: one of these must be given. */
  needs?: OptionList;
  /** Its arguments are told apart by position, so `accepts` alone decides where an unknown word may stand. */
  positional?: true;
  accepts?(parsed: ParsedArguments, args: string[]): boolean;
}

function atMost(count: number): (parsed: ParsedArguments) => boolean {
  return ({ operands }) => operands.length <= count && !operands.some((word) => word.includes(GLOB));
}

function wordsMatch(pattern: RegExp): (parsed: ParsedArguments, args: string[]) => boolean {
  return (_, args) => pattern.test(args.join(" "));
}

/** `test -v 'a[$(command)]'` runs the command. */
function testsVariable(word: string, index: number, args: string[]): boolean {
  const next = args[index + 1] ?? "";
  return (word === "-v" || word === "-R" || hasUnknown(word)) && (hasUnknown(next) || next.includes("["));
}

// biome-ignore format: one row a line reads as a table
export const READERS: Reader[] = [
  ...TERMUX_READERS,
  {
    programs: `: true false echo pwd sleep seq yes expr factor cal ncal basename dirname realpath readlink which whereis
      type ls dir vdir stat du df cat tac nl head tail wc cut tr rev fold fmt expand unexpand paste join comm column
      colrm pr od hexdump strings cmp diff grep egrep fgrep zcat bzcat xzcat jq numfmt tsort base32 cksum sum md5 md5sum
      sha1sum sha224sum sha256sum sha384sum sha512sum shasum b2sum readelf zipinfo break continue return shift`,
    examples: ["ls -la", "grep -rn word . | wc -l", 'cat "$file"'],
    counterexamples: ["./ls", "/tmp/bin/cat a"],
  },
  {
    programs: `id whoami groups logname users who w uname arch nproc uptime free vmstat ps pgrep pidof pstree lsof lscpu
      lsblk lsusb lsmod lsattr netstat getconf getent printenv locale tty getprop getenforce`,
    examples: ["ps aux", "getprop ro.product.model"],
  },
  {
    programs: "node python python3 perl ruby php bash git npm pnpm pip pip3 java gcc clang rustc cargo make curl wget ffmpeg tar",
    only: "--version", needs: "--version", accepts: atMost(0),
    examples: ["node --version"], counterexamples: ["node", "node --version a.js"],
  },
  { programs: "node npm pnpm", only: "-v", needs: "-v", accepts: atMost(0), examples: ["node -v"] },
  { programs: "printf", positional: true, accepts: (_, [format = ""]) => !hasPlaceholders(format) && !/^-|%[^a-z%]*[hjlLtz]*n/.test(format), examples: ['printf %s "$a"'], counterexamples: ["printf -v PATH .", 'printf "$a" PATH .'] },
  { programs: "test [", positional: true, accepts: (_, args) => !args.some(testsVariable), examples: ['[ -f "$a" ]', '[ "$a" = b ]'], counterexamples: ["test -v 'a[$(id)]'", 'test "$a" "$b"'] },
  {
    programs: "sort",
    only: `-bcCdfghiMmnRrsuVz -ktS= --reverse --numeric-sort --human-numeric-sort --general-numeric-sort --version-sort
      --random-sort --unique --stable --ignore-case --zero-terminated --check --key= --field-separator=`,
    examples: ["sort -t: -k2,2nr a"], counterexamples: ["sort -ro a a", "sort --out=a a", "sort --compress-program=x a", "sort $flags a"],
  },
  {
    programs: "uniq", only: "-cdDiuz -fsw= --count --repeated --all-repeated --unique --ignore-case", accepts: atMost(1),
    examples: ["uniq -c -f 1 a"], counterexamples: ["uniq a b", "uniq *.txt", "uniq - b"],
  },
  { programs: "xxd", only: "-abeipru -cglos=", accepts: (parsed, args) => atMost(1)(parsed) && !args.some((word) => /^-[a-z]{2}/.test(word)), examples: ["xxd -l 64 a"], counterexamples: ["xxd -r a b", "xxd -ps a b"] },
  { programs: "base64", only: "-dD -w= --decode --wrap=", accepts: atMost(1), examples: ["base64 -d a"], counterexamples: ["base64 -o b a"] },
  { programs: "shuf", only: "-erz -in=", examples: ["shuf -n 1 a"], counterexamples: ["shuf -o a a"] },
  { programs: "iconv", only: "-cls -ft=", examples: ["iconv -f gbk -t utf8 a"], counterexamples: ["iconv -o b a"] },
  { programs: "tee", only: "-a", accepts: ({ operands }) => operands.every((word) => /^\/dev\/(null|stderr|tty)$/.test(word)), examples: ["ls | tee /dev/stderr"], counterexamples: ["ls | tee a"] },
  {
    programs: "sed", only: "-nErsuz -e= --quiet --silent --regexp-extended --null-data --expression=", accepts: sedOnlyPrints,
    examples: ["sed -n '1,5p;/x/{s/a/b/g;p}' a", "sed -e 's|w|e|' -e '$d' a"],
    counterexamples: ["sed -ni p a", "sed --in-pl s/a/b/ a", "sed 'w b' a", "sed 's/a/b/w c' a", "sed 1e\\ id a", "sed s/a/id/ge a", "sed -f x a", "sed 's/[/]/p/w x/' a", "sed p a -e 'w b'", "sed 'w b' -e p", "sed 's/[]/]/;s/w x/y/' a"],
  },
  {
    programs: "awk gawk mawk nawk", only: "-Fv=", accepts: awkOnlyPrints,
    examples: ["awk -F: '$3 > 9 { print $1 \"|\" $2 }' a"],
    counterexamples: ["awk 'BEGIN { system(\"id\") }'", "awk '{ print > \"b\" }' a", "awk '{ print | \"sh\" }' a", "awk -f x a", "gawk -i inplace 1 a", "awk '/\"/ { print > \"b\" } /\"/' a"],
  },
  {
    programs: "date", only: "-uR -I? -dr= --utc --iso-8601 --rfc-3339= --rfc-email --date= --reference=",
    accepts: ({ operands }) => operands.every((word) => word.startsWith("+")),
    examples: ["date -d yesterday +%F"], counterexamples: ["date -s 12:00", "date 01011200"],
  },
  { programs: "hostname", only: "-adfiIsA --fqdn", accepts: atMost(0), examples: ["hostname -I"], counterexamples: ["hostname phone"] },
  { programs: "mount", only: "-l -t=", accepts: atMost(0), examples: ["mount"], counterexamples: ["mount -a"] },
  { programs: "ifconfig", only: "-a", accepts: atMost(1), examples: ["ifconfig wlan0"], counterexamples: ["ifconfig wlan0 down"] },
  { programs: "ip", accepts: wordsMatch(/^(-(4|6|o|s|j|br|brief) )*(a|addr|address|r|route|link|neigh)( (show|list|get)( .*)?)?$/), examples: ["ip -4 addr show wlan0"], counterexamples: ["ip link set wlan0 down"] },
  { programs: "ss", only: "-46aelmnoprstuwx", examples: ["ss -tlnp"], counterexamples: ["ss -K"] },
  { programs: "top", only: "-bcHiq -dmnopsuw=", examples: ["top -bn1"] },
  { programs: "dmesg", only: "-HkrtTx -l=", examples: ["dmesg -T"], counterexamples: ["dmesg -c"] },
  { programs: "logcat", only: "-dgs -bemtTv= --pid=", examples: ["logcat -d -t 100"], counterexamples: ["logcat -c", "logcat -f a"] },
  { programs: "rg", never: "--pre --hostname-bin", examples: ["rg -n --glob '*.log' x"], counterexamples: ["rg --pre=./x y", "rg -e -- --pre ./x"] },
  { programs: "fd fdfind", never: "-xX --exec --exec-batch", examples: ["fd -e md"], counterexamples: ["fd -Hx rm"] },
  { programs: "tree", never: "-oR", examples: ["tree -L 2"], counterexamples: ["tree -ao a"] },
  { programs: "file", never: "-Cp --compile --preserve-date", examples: ["file -b a"], counterexamples: ["file --comp -m a"] },
  { programs: "less more", only: "-FNRSXinr", accepts: ({ operands }) => !operands.some((word) => word.startsWith("+")), examples: ["ls | less -S"], counterexamples: ["less -o a", "less '+!id' a"] },
  { programs: "gzip gunzip bzip2 bunzip2 xz unxz zstd", only: "-cdfklqtv123456789 --stdout --list --test", needs: "-ct --stdout --test", examples: ["gzip -dc a.gz"], counterexamples: ["gzip a"] },
  { programs: "unzip", accepts: wordsMatch(/^-q*[lptv]q*( [^- ]\S*)+$/), needs: "-lptv", examples: ["unzip -l a.zip"], counterexamples: ["unzip a.zip", "unzip a.zip -l"] },
  { programs: "tar", accepts: wordsMatch(/^-?[vzjJ]*t[vzjJ]*( -)?f [^\s:]+( [^- ]\S*)*$/), examples: ["tar tzf a.tgz", "tar -tv -f a.tar"], counterexamples: ["tar xf a.tar", "tar tf a.tar -I ./x", "tar tf host:a"] },
  { programs: "crontab", only: "-l", needs: "-l", accepts: atMost(0), examples: ["crontab -l"], counterexamples: ["crontab a"] },
  {
    programs: "git",
    subcommands: `status, log, diff, show, blame, shortlog, describe, rev-parse, rev-list, ls-files, ls-tree, cat-file,
      merge-base, show-ref, for-each-ref, count-objects, check-ignore, name-rev, version, stash list, stash show,
      worktree list, reflog show, remote get-url`,
    never: "--output --ext-diff --textconv --filters --show-signature --help",
    examples: ["git -C app --no-pager log --oneline -5", "git stash list"],
    counterexamples: ["git -c core.pager=x log", "git diff --output=a", "git log --outp a", "git --exec-path=. status", "git stash"],
  },
  { programs: "git", subcommands: "grep", never: "-O --open-files-in-pager --textconv --help", examples: ["git grep -n x"], counterexamples: ["git grep -nOvi x"] },
  {
    programs: "git", subcommands: "branch, tag, remote, reflog",
    only: "-alrv -n= --all --list --remotes --verbose --show-current --merged --no-merged --contains= --sort= --format=",
    accepts: ({ operands }, args) => operands.length === 0 || args[0] === "--list",
    examples: ["git branch -avv", "git remote -v", "git tag --list 'v*'"], counterexamples: ["git branch new", "git tag v1", "git remote add a b"],
  },
  {
    programs: "git", subcommands: "config", only: "-l --list --get --get-all --get-regexp --global --local --system --show-origin",
    accepts: ({ operands }, args) => /^(--(global|local|system) )?--get/.test(args.join(" ")) || /^([\w-]+\.[\w.-]+)?$/.test(operands.join(" ")),
    examples: ["git config --get user.name", "git config -l"], counterexamples: ["git config user.name A", "git config edit", "git config a.b c --get"],
  },
  { programs: "pm", subcommands: "list, path, dump, get-install-location", examples: ["pm list packages -3"], counterexamples: ["pm install a.apk"] },
  { programs: "cmd", subcommands: "package list, package path, package dump, settings get, settings list, appops get, wifi status, -l", examples: ["cmd package list packages"] },
  { programs: "settings appops", subcommands: "get, list", examples: ["settings get system screen_brightness"], counterexamples: ["settings put system a 1"] },
  { programs: "wm", subcommands: "size, density", only: "", accepts: atMost(0), examples: ["wm size"], counterexamples: ["wm size 1x1"] },
  { programs: "dumpsys", accepts: wordsMatch(/^(-l|battery|power|wifi|cpuinfo|diskstats|display|window( windows| displays)?|activity( activities| top)?|(meminfo|package)( \w+(\.\w+)+)?)$/), examples: ["dumpsys battery"], counterexamples: ["dumpsys battery set level 1"] },
  { programs: "apt apt-cache", subcommands: "list, search, show, policy, depends, rdepends", only: "-a --installed --upgradable --names-only", examples: ["apt list --installed"], counterexamples: ["apt list -o Dir::Cache=a"] },
  { programs: "pkg", subcommands: "list-installed, list-all, show, files", only: "", examples: ["pkg list-installed"], counterexamples: ["pkg install jq"] },
  { programs: "dpkg dpkg-query", only: "-lLsSW --list --listfiles --status --search --get-selections --print-architecture", needs: "-lLsSW --list --listfiles --status --search --get-selections --print-architecture", examples: ["dpkg -l"], counterexamples: ["dpkg -i a.deb"] },
  { programs: "npm", subcommands: "ls, list, root, prefix", only: "-ag --all --global --json --depth=", examples: ["npm ls -g --depth=0"], counterexamples: ["npm test"] },
  { programs: "pip pip3", subcommands: "list, show, freeze", only: "-fv --format=", examples: ["pip list"], counterexamples: ["pip list --log a"] },
  { programs: "systemctl", subcommands: "status, is-active, is-enabled, list-units, list-timers, cat", only: "-al --all --no-pager --user --failed --type=", examples: ["systemctl status sshd"], counterexamples: ["systemctl stop sshd"] },
];
