import { say, type Words } from "@lyra/tool-schemas";
import { hasOption, type OptionList, optionsIn, type ParsedArguments } from "../options.ts";
import type { ProgramRule } from "./rule.ts";
import { TERMUX_HAZARDS } from "./termux.ts";

/** A way to call a program that is worse than a change. Every condition given must hold. */
export interface Hazard extends ProgramRule {
  /** Comma-separated. The operands must start with one. */
  subcommands?: string;
  /** One of these must be given, or else `inBulk` must hold. */
  needs?: OptionList;
  /** Holds for a glob, an unknown word, or files from `find` or `xargs`. */
  inBulk?: true;
  when?(parsed: ParsedArguments, args: string[]): boolean;
  /** Options that take a value, so that it is not mistaken for an operand. */
  valued?: OptionList;
  /** Without one, the row can only block, through `sweeps` or `overwrites`. */
  verdict?: "destructive" | "blocked";
  problem: Words;
  /** The paths that it acts on throughout. Blocked if one is a protected folder, or all that is in one. */
  sweeps?(parsed: ParsedArguments): string[];
  /** If given, a folder is swept only with one of these. */
  recursive?: OptionList;
  /** The paths that it writes. Blocked if one is a block device. */
  overwrites?(parsed: ParsedArguments): string[];
}

const all = ({ operands }: ParsedArguments): string[] => operands;
const last = ({ operands }: ParsedArguments): string[] => operands.slice(-1);
const sources = (parsed: ParsedArguments): string[] =>
  hasOption(parsed, "-t --target-directory") ? parsed.operands : parsed.operands.slice(0, -1);
const valuesOf = (list: OptionList) => (parsed: ParsedArguments) =>
  optionsIn(parsed, list).map(({ value = "" }) => value);
const anyOperand = (pattern: RegExp) => (parsed: ParsedArguments) => parsed.operands.some((word) => pattern.test(word));

/** What follows a commit is a path. One word alone may be either, so it counts as a path if it looks like one. */
function checksOutFiles(parsed: ParsedArguments): boolean {
  const [, first = "", second] = parsed.operands;
  const forPaths = hasOption(parsed, "-p --patch --ours --theirs --pathspec-from-file");
  return forPaths || second !== undefined || /^[.:/]|\/$|[*?]|\.[a-z]\w*$/i.test(first);
}

const RSYNC_DELETE = "--delete --delete-before --delete-during --delete-delay --delete-after --delete-excluded";
const DELETES = { verdict: "destructive", problem: say`deletes many files` } as const;
const DISCARDS = { programs: "git", verdict: "destructive", problem: say`discards work or rewrites history` } as const;
const UNINSTALLS = { verdict: "destructive", problem: say`uninstalls software or erases its data` } as const;
const FORMATS = { verdict: "blocked", problem: say`formats or erases a disk` } as const;
const WRITES = { problem: say`writes to a block device` };

// biome-ignore format: one row a line reads as a table
export const HAZARDS: Hazard[] = [
  {
    ...DELETES, programs: "rm", needs: "-rR --recursive", inBulk: true, sweeps: all, recursive: "-rR --recursive",
    examples: ["rm -fR build", "rm build --rec", "rm *.log", "ls | xargs rm"], counterexamples: ["rm -f a b", "rm -- -r"],
  },
  { ...DELETES, programs: "unlink truncate", inBulk: true, sweeps: all, examples: ["truncate -s0 *.log"], counterexamples: ["unlink a"] },
  { ...DELETES, programs: "rmdir", inBulk: true, examples: ["rmdir ~/*"], counterexamples: ["rmdir a"] },
  { programs: "shred srm wipe rimraf", verdict: "destructive", problem: say`erases files for good`, sweeps: all, overwrites: all, examples: ["shred -u a"] },
  { ...DELETES, programs: "fd fdfind", needs: "-xX --exec --exec-batch", when: anyOperand(/^(rm|shred|unlink)$/), examples: ["fd -e log -x rm"] },
  {
    ...DELETES, programs: "rsync", needs: RSYNC_DELETE,
    sweeps: (parsed) => (sources(parsed).some((word) => /\/\.?$/.test(word)) ? last(parsed) : []),
    examples: ["rsync -a --delete a/ b"], counterexamples: ["rsync -a a/ b"],
  },
  { ...DELETES, programs: "rsync", needs: "--remove-source-files", sweeps: sources, examples: ["rsync -a --remove-source-files a b"] },
  { ...DELETES, programs: "tar", needs: "--remove-files", valued: "-fC=", sweeps: all, examples: ["tar cf a.tar --remove-files a"] },
  { ...DELETES, programs: "zip", needs: "-m --move", sweeps: all, examples: ["zip -rm a.zip a"] },
  { ...DELETES, programs: "rclone", subcommands: "purge, delete, sync", sweeps: last, examples: ["rclone purge nas:a"] },
  { programs: "mv", problem: say`moves files away`, valued: "-tS= --target-directory=", sweeps: sources, overwrites: last, examples: ["mv ~ /dev/null", "mv /* /tmp"], counterexamples: ["mv a ~", "mv -t ~ a"] },
  {
    programs: "chmod chown chgrp chattr chcon setfacl", problem: say`changes modes or owners`, sweeps: all, recursive: "-R --recursive",
    examples: ["chmod -R 777 ~", "chown a /*", "chgrp --recursive a /sdcard/"], counterexamples: ["chmod 700 ~", "chmod -R u+w build"],
  },

  { ...WRITES, programs: "dd dcfldd", overwrites: ({ operands }) => operands.flatMap((word) => /^of=(.*)/s.exec(word)?.[1] ?? []), examples: ["dd if=a of=/dev/mmcblk0"], counterexamples: ["dd if=/dev/sda of=a"] },
  { ...WRITES, programs: "cp install rsync uniq xxd", overwrites: last, when: ({ operands }) => operands.length > 1, examples: ["cp a /dev/sda"], counterexamples: ["cp /dev/sda a"] },
  { ...WRITES, programs: "tee sponge truncate fallocate ddrescue flash_image flash_erase nandwrite", overwrites: all, examples: ["cat a | tee /dev/block/sda"] },
  { ...WRITES, programs: "curl wget sort shuf iconv", valued: "-oO= --output= --output-document=", overwrites: valuesOf("-oO --output --output-document"), examples: ["wget -O /dev/sda example.org"] },
  { ...WRITES, programs: "sed badblocks", needs: "-iw --in-place", overwrites: all, examples: ["badblocks -w /dev/sda"] },
  { ...WRITES, programs: "tar", when: (_, [mode = ""]) => /^(-?[a-z]*c|--create)/.test(mode), overwrites: all, examples: ["tar cf /dev/sda a"] },
  { ...WRITES, programs: "fdisk sfdisk cfdisk gdisk sgdisk parted", when: (_, args) => !args.some((word) => /^(-[lp]|--list|--print|print)$/.test(word)), overwrites: all, examples: ["sgdisk -Z /dev/sda"], counterexamples: ["fdisk -l /dev/sda"] },
  { ...FORMATS, programs: "mkfs newfs mke2fs mkdosfs mkntfs mkexfatfs make_f2fs make_ext4fs mkswap wipefs blkdiscard", examples: ["mkfs.vfat /dev/sdb1", "mkfs -t ext4 a"] },
  { ...FORMATS, programs: "diskutil cryptsetup fastboot nvme sm", when: anyOperand(/^(erase\w*|zeroDisk|partition\w*|luksFormat|format|flash\w*)$/), examples: ["diskutil eraseDisk APFS a disk2", "sm format private:1"] },
  { ...FORMATS, programs: "recovery am", when: (_, args) => args.some((word) => /^--wipe_data|\.(MASTER_CLEAR|FACTORY_RESET)$/.test(word)), examples: ["am broadcast -a android.intent.action.MASTER_CLEAR"] },

  { ...DISCARDS, subcommands: "filter-branch, filter-repo, rebase, prune, stash drop, stash clear, reflog expire, reflog delete", when: (parsed) => !hasOption(parsed, "--abort --continue"), examples: ["git -C a rebase main", "git stash clear"], counterexamples: ["git rebase --abort"] },
  { ...DISCARDS, subcommands: "reset", needs: "--hard --merge", examples: ["git -c a=b reset --hard"], counterexamples: ["git reset a"] },
  { ...DISCARDS, subcommands: "clean", when: (_, args) => !args.some((word) => /^(-[dfxX]*n[dfxX]*|--dry-run)$/.test(word)) || args.includes("-e"), examples: ["git clean -fd"], counterexamples: ["git clean -nd"] },
  { ...DISCARDS, subcommands: "push", needs: "-fd --force-with-lease --delete --mirror --prune", examples: ["git push -uf origin main"], counterexamples: ["git push -u origin main"] },
  { ...DISCARDS, subcommands: "push", when: anyOperand(/^[+:]/), examples: ["git push origin +main", "git push origin :old"] },
  { ...DISCARDS, subcommands: "commit", needs: "--amend", examples: ["git commit --amend"] },
  { ...DISCARDS, subcommands: "branch", when: (parsed) => hasOption(parsed, "-DMf --force"), examples: ["git branch -D old"], counterexamples: ["git branch -d old"] },
  { ...DISCARDS, subcommands: "checkout, switch, worktree remove", when: (parsed, args) => hasOption(parsed, "-f --force --discard-changes") || args.includes("--") || args.includes("."), examples: ["git checkout -- .", "git switch -f main"], counterexamples: ["git checkout main"] },
  { ...DISCARDS, subcommands: "checkout", valued: "-bBcC= --orphan= --git-dir= --work-tree=", when: checksOutFiles, examples: ["git checkout HEAD a", "git -C app checkout src/a.txt", "git checkout -p", "git checkout --theirs a"], counterexamples: ["git checkout -b fix origin/main", "git checkout v1.2", "git checkout feature/a"] },
  { ...DISCARDS, subcommands: "restore", when: (parsed) => !hasOption(parsed, "-S --staged") || hasOption(parsed, "-W --worktree"), examples: ["git restore ."], counterexamples: ["git restore --staged a"] },
  { ...DISCARDS, subcommands: "rm, update-ref, gc", needs: "-rd --prune", when: (parsed) => !hasOption(parsed, "--cached"), examples: ["git rm -r a", "git gc --prune=now"] },

  { ...UNINSTALLS, programs: "pm adb", subcommands: "uninstall, uninstall-system-updates, clear, remove-user", examples: ["pm clear com.example", "pm uninstall --user 0 com.example"] },
  { ...UNINSTALLS, programs: "cmd", subcommands: "package uninstall, package clear, package remove-user, settings reset", examples: ["cmd package uninstall com.example"] },
  { ...UNINSTALLS, programs: "settings content", subcommands: "reset", examples: ["settings reset secure trusted_defaults"] },
  { ...DELETES, programs: "content", subcommands: "delete", examples: ["content delete --uri content://sms"] },
  {
    ...UNINSTALLS, programs: "pkg apt apt-get aptitude nala dnf yum zypper apk brew snap flatpak npm pnpm yarn bun pip pip3 pipx gem cargo conda",
    subcommands: "uninstall, remove, rm, un, r, del, erase, purge, autoremove, autopurge, unpublish, global remove",
    examples: ["pkg uninstall jq", "apt-get -y purge jq", "npm rm -g a"],
  },
  { ...UNINSTALLS, programs: "python python3 uv", when: (_, args) => args.includes("pip") && args.includes("uninstall"), examples: ["python3 -m pip uninstall a"] },
  { ...UNINSTALLS, programs: "dpkg", needs: "-rP --remove --purge", examples: ["dpkg -P jq"] },
  { ...UNINSTALLS, programs: "pacman rpm", needs: "-Re --remove --erase", examples: ["pacman -Rns jq"] },
  { ...UNINSTALLS, programs: "proot-distro pd", subcommands: "remove, rm, uninstall, reset, restore", examples: ["proot-distro remove debian"] },
  { ...UNINSTALLS, programs: "docker podman", subcommands: "system prune, volume prune, volume rm", examples: ["docker system prune -a"] },
  { ...UNINSTALLS, programs: "userdel deluser dropdb", examples: ["userdel -r guest"] },
  ...TERMUX_HAZARDS,
  { programs: "crontab", needs: "-r", verdict: "destructive", problem: say`deletes every scheduled job`, examples: ["crontab -r"] },
  { programs: "reboot shutdown poweroff halt", verdict: "destructive", problem: say`stops the system`, examples: ["reboot"] },
];
