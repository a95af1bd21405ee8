import fs from "node:fs";
import path from "node:path";
import { clip } from "@lyra/platform";

const LARGEST_FILE = 512 << 10;
const LEVELS = ["info", "warn", "error"] as const;

type Level = (typeof LEVELS)[number];

export interface LogLine {
  time: string;
  level: Level;
  message: string;
}

// The name carries the format's version: a line is its time, its level and its message, parted by tabs.
const files = (folder: string): [string, string] => [
  path.join(folder, "log-v1.old.txt"),
  path.join(folder, "log-v1.txt"),
];

/** Adds a line. A full file replaces the one before it, so the log never passes 1 MiB. */
export function writeLog(folder: string, level: Level, message: string): void {
  const [older, current] = files(folder);
  try {
    if ((fs.statSync(current, { throwIfNoEntry: false })?.size ?? 0) > LARGEST_FILE) fs.renameSync(current, older);
    fs.appendFileSync(
      current,
      `${new Date().toISOString()}\t${level}\t${clip(message, 500).replace(/\p{Cc}/gu, " ")}\n`,
    );
  } catch {
    // A full disk must not stop the server from serving.
  }
}

/** The lines of at least that level, oldest first. */
export function readLog(folder: string, lowest: Level): LogLine[] {
  const text = files(folder)
    .map((file) => (fs.existsSync(file) ? fs.readFileSync(file, "utf8") : ""))
    .join("");
  return text
    .split("\n")
    .map((line) => line.split("\t"))
    .map(([time = "", level, message = ""]) => ({ time, level: level as Level, message }))
    .filter(({ level }) => LEVELS.indexOf(level) >= LEVELS.indexOf(lowest));
}
