// What automatic backup has done so far, and so when it is next due.
import { nextTime } from "@lyra/local-services/internal";
import type { Words } from "@lyra/tool-schemas";
import type { Kernel } from "../../kernel/kernel.ts";
import type { Settings } from "../../kernel/settings/schema.ts";
import { getMark, setMark } from "../../kernel/store/marks.ts";

export const PASSPHRASE_SECRET = "backup:passphrase";
const MARK = "automatic-backup";
const RETRY_MS = 3_600_000;

export type Arrangement = NonNullable<Settings["automaticBackup"]>;

/** A file that automatic backup wrote, and so may delete. */
export interface OwnFile {
  /** As `placeOf` gave it then. */
  place: string;
  name: string;
  bytes: number;
  time: number;
}

export interface AutomaticBackupState {
  /** Oldest first. */
  files: OwnFile[];
  /** Of the last try. `told` is when the owner was last notified. */
  failure?: { time: number; message: string; words?: Words; told: number };
  /** Asked for ahead of its time. */
  wanted?: boolean;
}

/** On a full disk or a damaged store nothing can be noted, and the service must still not try without pause. */
const unstored = (): { state?: AutomaticBackupState } => ({});

export const readState = (kernel: Kernel): AutomaticBackupState =>
  kernel.shared(unstored).state ?? getMark<AutomaticBackupState>(kernel.database(), MARK) ?? { files: [] };

export function changeState(
  kernel: Kernel,
  change: (state: AutomaticBackupState) => Partial<AutomaticBackupState>,
): void {
  const database = kernel.database();
  let next: AutomaticBackupState | undefined;
  function store(): void {
    const state = readState(kernel);
    next = { ...state, ...change(state) };
    setMark(database, MARK, next);
  }
  try {
    database.transaction(store);
    kernel.shared(unstored).state = undefined;
  } catch (error) {
    if (!next) throw error;
    kernel.shared(unstored).state = next;
  }
}

export const placeOf = ({ account, folder }: Arrangement): string => (account ? `${account}:${folder}` : folder);

/** It counts from the last success, so a time that the phone slept through is simply overdue. */
export function dueTime(kernel: Kernel, now = Date.now()): number | undefined {
  const arrangement = kernel.settings.read().automaticBackup;
  if (!arrangement) return undefined;
  const { files, failure, wanted } = readState(kernel);
  const last = files.findLast(({ place }) => place === placeOf(arrangement));
  // A time in the future was noted under a clock that ran ahead.
  if (wanted || (failure ?? last ?? { time: Infinity }).time > now) return now;
  if (failure) return failure.time + RETRY_MS;
  const [hour = 0, minute = 0] = arrangement.at.split(":").map(Number);
  const from = new Date(last?.time ?? now);
  // A week counts from the day of the last backup, whatever its hour.
  if (arrangement.every === "week") from.setHours(7 * 24, 0, 0, -1);
  return nextTime({ schedule_type: "daily", hour, minute }, from)?.getTime();
}
