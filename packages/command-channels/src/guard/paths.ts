import { posix } from "node:path";
import { bestGuess, GLOB, hasUnknown, UNCERTAIN, UNKNOWN } from "./placeholders.ts";

/** Where a script would run. Every path is absolute. */
export interface GuardOptions {
  /** Without it, relative paths are unknown. */
  cwd?: string;
  /** Without it, every folder in `/home` counts as home. */
  home?: string;
  /** Termux's `$PREFIX`. */
  prefix?: string;
  /** Shared storage, protected along with Android's own names for it. */
  storage?: string;
  /** Must not be named, and neither must `~/.lyra`. */
  dataFolder?: string;
  /** The part of the data folder that may be named. Default: its `jobs` folder. */
  jobsFolder?: string;
  /** The variables that the script starts with. */
  env?: Record<string, string | undefined>;
}

/** Lower-case path segments, since shared storage and macOS ignore case. `*` is any name. */
type Folder = string[];

export interface KnownPaths {
  variables: Map<string, string>;
  roots: Folder[];
  dataFolders: Folder[];
  jobsFolder: Folder;
  skillsFolder: Folder;
  programFolders: string[];
}

const TERMUX_HOME = "/data/data/com.termux/files/home";
const TERMUX_PREFIX = "/data/data/com.termux/files/usr";

/** Whatever holds one of these is protected with it. */
const ROOTS = `
  /bin /boot /dev /etc /lib /lib32 /lib64 /opt /proc /sbin /sys /usr/bin /usr/lib /usr/lib64 /usr/sbin /usr/share
  /var/lib /home /Users /Applications /Library /private/etc /private/var
  /system/* /system_ext /vendor/* /product /odm /apex /efs /persist /metadata
  /data/adb /data/app /data/misc /data/system /data/user/* /data/user_de/*
  /sdcard /storage/* /storage/emulated/* /storage/self/primary /data/media/* /mnt/sdcard /mnt/media_rw/*
  /mnt/user/*/primary /mnt/user/*/emulated/* /mnt/runtime/*/emulated/* /mnt/pass_through/*/emulated/*`
  .trim()
  .split(/\s+/)
  .map(segments);

const BLOCK_DEVICE =
  /^\/dev\/(block\/|mapper\/|disk|rdisk|[shv]d[a-z\uFDD0-\uFDD2]|xvd|nvme|mmcblk|loop|dm-|md\d|mtd|nbd|zram|root$|k?mem$|\w*\uFDD2)/i;

function segments(path: string): Folder {
  const real = bestGuess(path)
    .toLowerCase()
    .replace(/^(\/proc\/[^/]+\/root)+(?=\/|$)/, "")
    .replace(/^\/data\/user\/0(?=\/|$)/, "/data/data");
  return real.split("/").filter(Boolean);
}

export function knownPaths(options: GuardOptions): KnownPaths {
  const home = options.home ?? `/home/~${UNCERTAIN}`;
  const prefix = options.prefix ?? TERMUX_PREFIX;
  const dataFolder = options.dataFolder ?? `${home}/.lyra`;
  const homes = [options.home ?? "/home/*", TERMUX_HOME, "/root"];
  const roots = [
    ...homes.map((folder) => `${folder}/storage/shared`),
    ...[prefix, TERMUX_PREFIX].flatMap((folder) => [`${folder}/bin`, `${folder}/lib`, `${folder}/etc`]),
    options.storage ?? "/sdcard",
    dataFolder,
  ];
  const guesses = { EXTERNAL_STORAGE: "/sdcard", ANDROID_ROOT: "/system", ANDROID_DATA: "/data", ...options.env };
  const variables = new Map<string, string>();
  for (const [name, value] of Object.entries({ ...guesses, LYRA_HOME: dataFolder, PREFIX: prefix })) {
    if (value !== undefined) variables.set(name, value + UNCERTAIN);
  }
  if (options.prefix) variables.set("PREFIX", prefix);
  variables.set("HOME", home).set("PWD", options.cwd ?? UNKNOWN);
  return {
    variables,
    roots: ROOTS.concat(roots.map((root) => segments(posix.normalize(root)))),
    dataFolders: [dataFolder, ...[...homes, "/home/*"].map((folder) => `${folder}/.lyra`)].map(segments),
    jobsFolder: segments(options.jobsFolder ?? `${dataFolder}/jobs`),
    skillsFolder: segments(`${dataFolder}/skills`),
    programFolders: ["/bin", "/sbin", "/usr/bin", "/usr/sbin", "/system/bin", "/system/xbin", `${prefix}/bin`],
  };
}

/** The path without `.`, `..` or doubled slashes. It starts with `/` unless its start is unknown. */
export function resolvePath(word: string, cwd: string): string {
  const [guess, base] = [bestGuess(word), bestGuess(cwd)];
  const standsAlone = guess.startsWith("/") || hasUnknown(guess.charAt(0));
  const path = posix.normalize(standsAlone ? guess : `${base}/${guess}`).replace(/(?<=.)\/$/, "");
  const doubt = word.includes(UNCERTAIN) || (!standsAlone && cwd.includes(UNCERTAIN)) ? UNCERTAIN : "";
  return (path.startsWith("/") || hasUnknown(path.charAt(0)) ? path : `${UNKNOWN}/${path}`) + doubt;
}

/** Whether a segment, which may be a glob, can name `name`. Takes time in proportion to the two lengths. */
function matches(segment: string, name: string): boolean {
  if (name === "*") return !hasUnknown(segment);
  if (!segment.includes(GLOB)) return segment === name;
  if (name.startsWith(".") && !segment.startsWith(".")) return false;
  let ends = [0];
  for (const [token] of segment.matchAll(/\uFDD2\[.[^\]]{0,64}\]+|\uFDD2.|./gs)) {
    const [first] = ends;
    if (first === undefined) return false;
    if (token === `${GLOB}*`) ends = Array.from({ length: name.length - first + 1 }, (_, step) => first + step);
    else ends = ends.filter((end) => end < name.length && fits(token, name.charAt(end))).map((end) => end + 1);
  }
  return ends.includes(name.length);
}

function fits(token: string, letter: string): boolean {
  if (!token.startsWith(GLOB)) return token === letter;
  // Of bracket expressions, only a plain list of letters rules anything out.
  return !/^.\[\w+\]$/.test(token) || token.includes(letter);
}

function isWildcardOnly(segment: string): boolean {
  return /^(\uFDD2[*?]|\uFDD2\[[^\]]*[!^-][^\]]*\])+$/.test(segment) && segment.includes("*");
}

/** Whether a resolved path is `/`, home, shared storage or a system folder ("itself"), or all that is in one. */
export function rootNamed(path: string, { roots }: KnownPaths): "itself" | "contents" | undefined {
  if (!path.startsWith("/")) return undefined;
  const all = segments(path);
  const folder = all.slice(0, all.findLastIndex((segment) => !isWildcardOnly(segment)) + 1);
  // Emptying /tmp is routine, and a home kept there is a throwaway.
  if (folder.join("/") === "tmp") return undefined;
  const holds = (root: Folder): boolean =>
    folder.length <= root.length && folder.every((segment, index) => matches(segment, root[index] ?? ""));
  if (!roots.some(holds)) return undefined;
  return folder.length < all.length ? "contents" : "itself";
}

function staysIn(folder: Folder, parts: Folder): boolean {
  const mayClimb = (part: string): boolean => hasUnknown(part) || (part.includes(GLOB) && matches(part, ".."));
  return folder.every((name, index) => parts[index] === name) && !parts.some(mayClimb);
}

/** Whether a resolved path is certainly an installed skill's folder, or in one. */
export function isInSkill(path: string, { skillsFolder }: KnownPaths): boolean {
  const parts = segments(path);
  return path.startsWith("/") && parts.length > skillsFolder.length && staysIn(skillsFolder, parts);
}

/** Whether a resolved path is, or may be, in the data folder and outside its job output. */
export function isPrivate(path: string, { dataFolders, jobsFolder }: KnownPaths): boolean {
  const parts = segments(path);
  if (!path.startsWith("/")) return parts.some((part, index) => part === ".lyra" && parts[index + 1] !== "jobs");
  if (staysIn(jobsFolder, parts)) return false;
  // A closing `*` names a folder's entries no more than the folder's own name does.
  const named = isWildcardOnly(parts.at(-1) ?? "") ? parts.length - 1 : parts.length;
  const inside = (folder: Folder): boolean =>
    folder.length <= named && folder.every((name, index) => name === "*" || matches(parts[index] ?? "", name));
  return dataFolders.some(inside);
}

export function isBlockDevice(path: string): boolean {
  return BLOCK_DEVICE.test(bestGuess(path));
}
