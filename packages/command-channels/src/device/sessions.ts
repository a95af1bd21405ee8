import fs from "node:fs";
import path from "node:path";
import { LyraError, say } from "@lyra/tool-schemas";
import { type CommandHost, namesIn, statOf } from "../host.ts";
import { readRecord, writeRecord } from "../records.ts";
import type { ScreenElement } from "./screen-dump.ts";

const ID = /^[0-9a-f-]{36}$/;
const LONGEST_MS = 60 * 60_000;

/** The person's leave to drive the screen. It is a file, so that it holds across processes. */
export interface DeviceSession {
  id: string;
  expires: number;
  /** The only conversation that may use it, if one opened it. */
  conversation?: string;
}

function folderOf(host: CommandHost): string {
  return path.join(host.dataFolder, "device-sessions");
}

export function openSession(host: CommandHost, minutes: number, conversation?: string): DeviceSession {
  const folder = folderOf(host);
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const file of namesIn(folder).map((name) => path.join(folder, name))) {
    if (Date.now() - (statOf(file)?.mtimeMs ?? 0) > LONGEST_MS) fs.rmSync(file, { force: true });
  }
  const session = { id: crypto.randomUUID(), expires: Date.now() + minutes * 60_000, conversation };
  writeRecord(path.join(folder, session.id), session);
  return session;
}

export function findSession(host: CommandHost, id: string, conversation?: string): DeviceSession {
  const session = ID.test(id) ? readRecord<DeviceSession>(path.join(folderOf(host), id)) : undefined;
  if (!session || (session.conversation ?? conversation) !== conversation) {
    throw new LyraError("not_found", say`There is no such device session here.`, {
      instruction: "Ask for one with device_start_session.",
    });
  }
  if (Date.now() >= session.expires) {
    throw new LyraError("not_found", say`That device session has expired.`, {
      instruction: "Ask for another with device_start_session.",
    });
  }
  return session;
}

export function endSession(host: CommandHost, { id }: DeviceSession): void {
  for (const name of [id, `${id}.screen`]) fs.rmSync(path.join(folderOf(host), name), { force: true });
}

/** Kept apart from the session, so that a read which finishes late cannot bring an ended session back. */
export function rememberScreen(host: CommandHost, { id }: DeviceSession, elements: ScreenElement[]): void {
  writeRecord(path.join(folderOf(host), `${id}.screen`), { elements });
}

export function lastScreen(host: CommandHost, { id }: DeviceSession): ScreenElement[] {
  return readRecord<{ elements: ScreenElement[] }>(path.join(folderOf(host), `${id}.screen`))?.elements ?? [];
}
