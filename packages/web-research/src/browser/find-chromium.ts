import fs from "node:fs";
import path from "node:path";
import { joined, say, spell, type Words } from "@lyra/tool-schemas";

const NAMES = ["chromium", "chromium-browser", "google-chrome-stable", "google-chrome"];
const ON_MACOS = ["Chromium", "Google Chrome"].map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`);

type Env = Record<string, string | undefined>;

export const isTermux = (env: Env): boolean => process.platform === "android" || !!env.TERMUX_VERSION;

function isProgram(file: string): boolean {
  try {
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    return !!stats?.isFile() && (stats.mode & 0o111) !== 0;
  } catch {
    return false;
  }
}

/**
 * The installed browsers, best first, or why there is none and what mends that. `named` is a path, or a name on the
 * `PATH`. Whether there is one is asked before each step, and for that the `most` to look for is 1.
 */
export function findChromium(
  env: Env,
  named?: string,
  most = Number.POSITIVE_INFINITY,
): { programs: string[]; problem?: never; words?: never } | { programs?: never; problem: string; words: Words } {
  const folders = (env.PATH ?? "").split(path.delimiter).filter(path.isAbsolute);
  const places = (name: string): string[] =>
    path.isAbsolute(name) ? [name] : folders.map((folder) => path.join(folder, name));
  const isMac = process.platform === "darwin";
  const names = named ? [named.replace(/^~(?=\/)/, env.HOME ?? "~")] : [...NAMES, ...(isMac ? ON_MACOS : [])];
  const programs = names
    .values()
    .flatMap((name) => places(name).values().filter(isProgram).take(1))
    .take(most)
    .toArray();
  if (programs.length > 0) return { programs };
  const elsewhere = isMac
    ? say`To install it: brew install --cask google-chrome`
    : say`To install it: sudo apt install chromium`;
  const install = isTermux(env) ? say`To install it: pkg install x11-repo && pkg install chromium` : elsewhere;
  const words = named
    ? say`The browser is set to ${named}, which is not a program. Correct the browserPath setting.`
    : joined([say`No Chromium is installed.`, install], " ");
  return { problem: spell(words), words };
}
