import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { isDiskFull } from "@lyra/platform";
import { writeAtomicSync } from "@lyra/platform/atomic-write";
import { LyraError, say } from "@lyra/tool-schemas";
import { attempt } from "../disk/failures.ts";
import { within } from "../scope/paths.ts";
import { type Copies, createCopies } from "./copies.ts";
import { migrateRecord } from "./migration.ts";
import { type Change, pathsOf, type Shelf, type StoredChange } from "./record.ts";
import { createRunning, type Running } from "./running.ts";
import { identifyFolder } from "./workspace-root.ts";

export const VERSION = 3;
const TRIM_EVERY = 1000;
const [MADE, TAKEN_BACK] = [" ", "\t"];

export interface StoreOptions {
  folder: string;
  maxBytes(): number | undefined;
  /** Its real path. */
  workspace?(): string | undefined;
  onChange?(paths: string[]): void;
}

export interface Store {
  folder: string;
  copies: Copies;
  running: Running;
  /** How many more bytes of copies fit, beside those that the turn has already. Below zero on a full disk. */
  room(turn?: string): number;
  canKeep(size: number, turn?: string): boolean;
  /** Counts copies against their turn. */
  charge(size: number, turn?: string): void;
  /**
   * Writes the record, then has `apply` make the change and call `made` after each step.
   * If `apply` throws the record goes, unless `made` steps are still in force.
   */
  record(change: Change, apply: (progress: Progress, pending: StoredChange) => void | Promise<void>): Promise<void>;
  nextId(): string;
  /** Records what has happened already. */
  add(change: Change & { time?: string }, shelf: Shelf, id?: string): void;
  /** Notes how far a change has been taken back, so that an undo can go on after a kill. */
  follow(change: StoredChange): Progress & { close(): void };
  /** Replaces a record with one in which the first `made` of its steps are in force. */
  rewrite(change: StoredChange): void;
  /** The record as it is now, unless it is gone from that shelf. */
  read(id: string, shelf: Shelf): StoredChange | undefined;
  /** `since` is an id. */
  newestFirst(shelves: Shelf[], since?: string): Generator<StoredChange>;
  remove(change: Pick<StoredChange, "id" | "shelf" | "steps">): void;
  /** Tells the listener, and makes room if it is time to. Never throws. */
  finish(paths: string[]): Promise<void>;
  /** Puts on record what killed processes left half done. */
  recover(): Promise<void>;
}

export interface Progress {
  made(): void;
  takenBack(): void;
}

/**
 * One file to a change, so that processes need no lock. `ID.pending` is written before the change and becomes `ID.json`
 * after it. Progress is a space after the JSON for each step made, and a tab for each taken back.
 */
export function createStore({ folder, maxBytes, workspace, onChange }: StoreOptions): Store {
  const copies = createCopies(folder, maxBytes);
  const running = createRunning(folder);
  const fileOf = (id: string, shelf: string): string => `${folder}/${id}.${shelf}`;
  const turns = new Map<string | undefined, { bytes: number; changes: number }>();
  let trimDue = false;
  let recovered: Promise<void> | undefined;

  function accountOf(turn: string | undefined): { bytes: number; changes: number } {
    const account = turns.get(turn) ?? { bytes: 0, changes: 0 };
    if (turn !== undefined) turns.set(turn, account);
    if (turns.size > 100) turns.delete(turns.keys().next().value);
    return account;
  }

  /** The order is a count, since clocks get set back. The first digit puts it after the ids of version 1. */
  function nextId(): string {
    const counter = path.join(folder, "sequence");
    if (!fs.existsSync(folder)) fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    fs.appendFileSync(counter, ".", { mode: 0o600 });
    const count = fs.statSync(counter).size;
    trimDue ||= count % TRIM_EVERY === 0;
    return `9${String(count).padStart(12, "0")}-${randomUUID().slice(0, 8)}`;
  }

  function add(change: Change, shelf: Shelf, id = nextId()): void {
    const here = change.root ? undefined : attempt(() => workspace?.());
    const root = here && change.steps.some((step) => within(step.path, here)) ? identifyFolder(here) : change.root;
    const json = JSON.stringify({ version: VERSION, time: new Date().toISOString(), ...change, root });
    copies.spend(json.length);
    try {
      fs.writeFileSync(fileOf(id, shelf), json, { mode: 0o600 });
    } catch (error) {
      fs.rmSync(fileOf(id, shelf), { force: true });
      throw error;
    }
  }

  function follow({ id, shelf, steps }: Pick<StoredChange, "id" | "shelf" | "steps">): Progress & { close(): void } {
    const flags = fs.constants.O_WRONLY | fs.constants.O_APPEND;
    const fd = steps.length > 1 ? attempt(() => fs.openSync(fileOf(id, shelf), flags)) : undefined;
    const mark = (sign: string) => (): void => void (fd === undefined || attempt(() => fs.writeSync(fd, sign)));
    return { made: mark(MADE), takenBack: mark(TAKEN_BACK), close: () => fd === undefined || fs.closeSync(fd) };
  }

  function read(id: string, shelf: Shelf): StoredChange | undefined {
    let text: string;
    let stored: StoredChange & { version: number };
    try {
      text = fs.readFileSync(fileOf(id, shelf), "utf8");
      stored = JSON.parse(text);
    } catch {
      return; // Cut off by a kill, or removed by another process.
    }
    if (stored?.version > VERSION)
      throw new LyraError("failed", say`The undo history in ${folder} was written by a newer Lyra. Update to use it.`);
    if (!Array.isArray(stored?.steps)) return;
    if (stored.version === 1) {
      migrateRecord(fileOf(id, shelf), text);
      return read(id, shelf);
    }
    const { steps } = stored;
    const marks = text.slice(text.lastIndexOf("}") + 1);
    const count = (sign: string): number => marks.length - marks.replaceAll(sign, "").length;
    const begun = shelf === "pending" && !stored.atOnce ? Math.min(steps.length, count(MADE) + 1) : steps.length;
    return { ...stored, id, shelf, made: Math.max(0, begun - count(TAKEN_BACK)) };
  }

  async function finish(paths: string[]): Promise<void> {
    try {
      if (paths.length > 0) onChange?.(paths);
    } catch {
      // The change is made, so nothing from here on may report it as failed.
    }
    if (!trimDue && copies.used() <= copies.cap()) return;
    trimDue = false;
    await import("./trim.ts").then(({ trim }) => trim(store)).catch(() => {});
  }

  const store: Store = {
    folder,
    copies,
    running,
    nextId,
    add,
    follow,
    read,
    finish,
    rewrite({ id, shelf, made, ...change }) {
      const marks = MADE.repeat(change.steps.length) + TAKEN_BACK.repeat(change.steps.length - made);
      writeAtomicSync(fileOf(id, shelf), JSON.stringify({ ...change, version: VERSION }) + marks, "kill");
    },
    room: (turn) => Math.min(copies.cap() / 2 - accountOf(turn).bytes, copies.free() - 1),
    canKeep: (size, turn) => size <= store.room(turn),
    charge(size, turn) {
      accountOf(turn).bytes += size;
    },
    async record(change, apply) {
      recovered ??= store.recover().catch(() => {});
      await recovered;
      const account = accountOf(change.turn);
      const stored = { time: new Date().toISOString(), ...change, earlier: account.changes || undefined };
      let id = "";
      let release: (() => void) | undefined;
      try {
        id = nextId();
        // One step to a file is made or not, so no undo can meet it halfway.
        if (change.steps.length !== 1) release = running.begin({ records: [id] });
        add(stored, "pending", id);
      } catch (error) {
        // Deleting is how a full disk is mended, and the card has said that no copy is kept.
        const frees = !change.external && change.steps.every((step) => step.after === "absent") && copies.free() === 0;
        if (!frees || !isDiskFull(error)) {
          release?.();
          throw error;
        }
      }
      const log = follow({ id, shelf: "pending", steps: change.steps });
      let inForce = 0;
      try {
        const progress = {
          made(): void {
            inForce++;
            log.made();
          },
          takenBack(): void {
            inForce--;
            log.takenBack();
          },
        };
        await apply(progress, { ...stored, id, shelf: "pending", made: 0 });
        attempt(() => fs.renameSync(fileOf(id, "pending"), fileOf(id, "json")));
      } catch (error) {
        if (inForce === 0) fs.rmSync(fileOf(id, "pending"), { force: true });
        throw error;
      } finally {
        log.close();
        release?.();
      }
      account.changes++;
      await finish(onChange ? pathsOf(change.steps) : []);
    },
    *newestFirst(shelves, since = "") {
      for (const name of (attempt(() => fs.readdirSync(folder)) ?? []).sort().reverse()) {
        const [, id = "", shelf] = /^(\d.+)\.(\w+)$/.exec(name) ?? [];
        const change = id > since && shelves.includes(shelf as Shelf) && read(id, shelf as Shelf);
        if (change) yield change;
      }
    },
    remove({ id, shelf, steps }) {
      fs.rmSync(fileOf(id, shelf), { force: true });
      for (const step of steps) if (step.copy) copies.discard(step.copy);
    },
    async recover() {
      for (const { staging, command, alive, end } of running.abandoned()) {
        if (staging) attempt(() => fs.rmSync(staging, { recursive: true, force: true }));
        if (command) await (await import("../watch/settle.ts")).settleAbandoned(store, command, alive);
        end();
      }
    },
  };
  return store;
}
