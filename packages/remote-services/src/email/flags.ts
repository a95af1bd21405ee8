import { joined, type Plan, type StepReverser, say, type ToolContext, type Words, worded } from "@lyra/tool-schemas";
import type { FetchMessageObject } from "imapflow";
import { findFolder, folderAt } from "./folders.ts";
import { type FolderMark, type KnownMessage, locate, markOf } from "./identity.ts";
import type { Imap } from "./imap.ts";
import { type Connect, type Mailbox, recorded, type StepAccount, stepAccount } from "./mailbox.ts";
import {
  confirm,
  nameAll,
  nameEach,
  nameOne,
  openForChange,
  PATIENCE,
  planNothing,
  previewOf,
  select,
} from "./selection.ts";
import { unlessRefused } from "./transfer.ts";
import { uidSets } from "./uid-sets.ts";

const FLAGS = { seen: "\\Seen", flagged: "\\Flagged" } as const;
const NAMES = ["seen", "flagged"] as const;
const AT_ONCE = 1000;

type Flags = { seen?: boolean; flagged?: boolean };
/** `set` has only the flags that were otherwise before. */
type Flagged = KnownMessage & { set: Flags };

/** What an undo record of the kind `email-flags` holds. */
export interface FlagStep extends StepAccount {
  folder: FolderMark;
  messages: Flagged[];
}

const pick = (value: (name: keyof Flags) => boolean | undefined): Flags =>
  Object.fromEntries(NAMES.flatMap((name) => (value(name) === undefined ? [] : [[name, value(name)]])));
const opposite = (flags: Flags): Flags => pick((name) => (flags[name] === undefined ? undefined : !flags[name]));
const lacking = (wanted: Flags, { flags }: FetchMessageObject): Flags =>
  pick((name) => (wanted[name] === !!flags?.has(FLAGS[name]) ? undefined : wanted[name]));

function wordsFor({ seen, flagged }: Flags): Words {
  return joined(
    [
      seen !== undefined && (seen ? say`read` : say`unread`),
      flagged !== undefined && (flagged ? say`flagged` : say`not flagged`),
    ],
    " and ",
  );
}

async function store(imap: Imap, messages: Flagged[], progress: ToolContext["progress"]): Promise<void> {
  const commands = NAMES.flatMap((name) =>
    [true, false].flatMap((on) => {
      const uids = messages.flatMap(({ uid, set }) => (set[name] === on && uid) || []);
      return uidSets(uids, AT_ONCE).map(({ set }) => ({ set, on, flag: FLAGS[name] }));
    }),
  );
  for (const [done, { set, on, flag }] of commands.entries()) {
    if (commands.length > 1) progress({ done, total: commands.length });
    const command = on ? "messageFlagsAdd" : "messageFlagsRemove";
    await unlessRefused(imap, () => imap.client[command](set, [flag], { uid: true, silent: true }));
  }
}

export async function planFlags(
  mailbox: Mailbox,
  args: Flags & { uid?: number; uids?: number[]; folder?: string },
): Promise<Plan> {
  const { login, imap, context, undo } = mailbox;
  const { id } = login.account;
  const uids = [...(args.uids ?? []), ...(args.uid ? [args.uid] : [])];
  if (uids.length === 0) return planNothing({ marked: 0, changed: 0 });
  const selection = await imap(async (connection) =>
    select(mailbox, connection, await findFolder(connection, args.folder), uids),
  );
  const { folder, messages, absent } = selection;
  const summary = say`Mark ${nameAll(messages)} as ${wordsFor(args)} (${id}, ${folder})`;
  const preview = previewOf(selection);
  return worded({
    risk: "changes",
    summary,
    done: `Marked ${nameAll(messages)} as ${wordsFor(args)} (${id}, ${folder}).`,
    effects: [{ action: "flag email", resource: id, scope: id }],
    ...(preview && { preview }),
    readsPrivate: true,
    undoable: !!undo,
    run: () =>
      imap(async (connection) => {
        const { open, now } = await confirm(connection, selection);
        const changed = [...now]
          .map(([message, there]) => ({ ...message, set: lacking(args, there) }))
          .filter(({ set }) => Object.keys(set).length > 0);
        const data: FlagStep = { ...stepAccount(login), folder: markOf(open), messages: changed };
        if (changed.length > 0)
          await recorded(mailbox, { kind: "email-flags", data, summary }, () =>
            store(connection, changed, context.progress),
          );
        const counts = { marked: messages.length, changed: changed.length };
        return { content: { ...counts, folder, ...(absent.length > 0 && { not_found: absent }) } };
      }, PATIENCE),
  });
}

/** Only the flags that the step changed go back, so one that was read before stays read. */
export function flagReverser(connect: Connect): StepReverser<FlagStep> {
  const backTo = (messages: Flagged[]): Words =>
    wordsFor(opposite(Object.assign({}, ...messages.map(({ set }) => set))));
  return {
    describe: ({ account, folder, messages }) => ({
      summary: say`Mark ${nameAll(messages)} as ${backTo(messages)} (${account}, ${folder.path})`,
      items: nameEach(messages),
      effects: [{ action: "flag email", resource: account }],
    }),
    reverse: (step, { signal, progress, update }) =>
      connect(step, signal)(async (imap) => {
        const { folder, messages } = step;
        const open = (await folderAt(imap, folder.path)) && (await openForChange(imap, folder.path));
        const found = open ? await locate(imap, open, folder, messages) : new Map<Flagged, FetchMessageObject>();
        const back = [...found].map(([message, { uid }]) => ({ ...message, uid, set: opposite(message.set) }));
        if (back.length > 0) update(step);
        await store(imap, back, progress);
        return {
          inverse: open && back.length > 0 ? { ...step, folder: markOf(open), messages: back } : undefined,
          done: say`Marked ${nameAll(back)} as ${backTo([...found.keys()])}`,
          missing: messages.filter((message) => !found.has(message)).map(nameOne),
        };
      }, PATIENCE),
  };
}
