import fs from "node:fs";
import path from "node:path";
import { type CallOptions, createGate } from "@lyra/approval-audit";
import { createGlobalAccess, createUndoJournal, createWorkspaceAccess } from "@lyra/workspace-fs";
import { scratch } from "../../../test/scratch.ts";
import { createFolderTools } from "../src/folders/index.ts";
import type { Login } from "../src/index.ts";

export const OLD = new Date("2024-05-06T12:34:56Z");
export const LATER = new Date("2025-01-02T03:04:06Z");

/** Makes files, all of one date. A name that ends in a slash is a folder. */
export function put(folder: string, files: Record<string, string | Buffer>, date = OLD): void {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(folder, name);
    fs.mkdirSync(name.endsWith("/") ? file : path.dirname(file), { recursive: true });
    if (name.endsWith("/")) continue;
    fs.writeFileSync(file, content);
    fs.utimesSync(file, date, date);
  }
}

/** All under a folder, in the form that `put` takes. */
export function contentsOf(folder: string): Record<string, string> {
  const entries = fs.existsSync(folder) ? fs.readdirSync(folder, { recursive: true, withFileTypes: true }) : [];
  return Object.fromEntries(
    entries.flatMap((entry) => {
      const file = path.join(entry.parentPath, entry.name);
      const name = path.relative(folder, file);
      if (entry.isDirectory()) return fs.readdirSync(file).length > 0 ? [] : [[`${name}/`, ""]];
      return [[name, entry.isFile() ? fs.readFileSync(file, "utf8") : "(link)"]];
    }),
  );
}

/** `copy_folder` over these accounts, a workspace, and shared storage with Android's limits. It notes each card, and says yes. */
export function folderGate(...logins: Login[]) {
  const [workspace, storage, data] = [scratch(), scratch(), scratch()];
  const undo = createUndoJournal({ folder: path.join(data, "undo") });
  const dataFolder = path.join(data, "transfers");
  const tools = createFolderTools({
    accounts: {
      list: () => logins.map(({ account }) => account),
      secrets: (id) => logins.find(({ account }) => account.id === id)?.secrets ?? {},
    },
    workspace: createWorkspaceAccess({ workspace, undo }),
    global: createGlobalAccess({ root: storage, android: true, undo }),
    dataFolder,
  });
  const cards: any[] = [];
  const gate = createGate({ tools, approve: (card) => cards.push(card) > 0 });
  const copy = (from: string, to: string, { glob, ...call }: CallOptions & { glob?: string } = {}): Promise<any> =>
    gate.call("copy_folder", { from, to, glob }, call);
  return { copy, cards, workspace, storage, dataFolder };
}
