import { messageOf } from "@lyra/platform";
import { LyraError, type Plan, say, spell, type Words, worded } from "@lyra/tool-schemas";
import { findDestinationFolder, findFolder, folderAt, makeFolder } from "./folders.ts";
import { isGmail, labelFacts, onlyLabels } from "./gmail.ts";
import { markOf } from "./identity.ts";
import type { Imap } from "./imap.ts";
import { type Mailbox, recorded, stepAccount } from "./mailbox.ts";
import { expectArrived, type MoveStep, markFolder, survey } from "./move-back.ts";
import { confirm, nameAll, PATIENCE, planNothing, previewOf, type Selection, select } from "./selection.ts";
import { FolderChanged, onlyMarks, transfer } from "./transfer.ts";

/** The step as it must be on record before anything moves, and the function that moves and gives it as it then is. */
async function prepare(
  imap: Imap,
  { login, context }: Mailbox,
  selection: Selection,
  path: string,
): Promise<{ step: MoveStep; move(): Promise<MoveStep> }> {
  // Listed first, which spares the library a listing of its own when it opens the folder.
  const from = await folderAt(imap, selection.folder);
  if (!from) throw new LyraError("conflict", say`The folder ${selection.folder} is gone. Nothing was changed.`);
  const { open, now } = await confirm(imap, selection, { labels: isGmail(imap) });
  const to = await makeFolder(imap, path);
  const uids = selection.messages.map(({ uid }) => uid);
  const messages = [...now].map(([message, there]) => ({ ...message, ...labelFacts(imap, there, from, to) }));
  const step: MoveStep = {
    ...stepAccount(login),
    from: from.path,
    to: await markFolder(imap, to.path),
    messages: messages.map(({ uid, ...message }) => ({ ...message, oldUid: uid })),
    unfinished: markOf(open),
  };
  const copied = new Set(onlyLabels(imap, from, to) ? uids : []);
  async function move(): Promise<MoveStep> {
    const arrived = await transfer(imap, { uids, copied, to: to.path }, context.progress);
    const moved = messages.map((message) => ({
      ...message,
      uid: arrived.get(message.uid ?? 0),
      ...(onlyMarks(imap) && { oldUid: message.uid }),
    }));
    await expectArrived(imap, step.to, moved);
    return { ...step, messages: moved, unfinished: undefined };
  }
  return { step, move };
}

/** Asks the server how far a failed move came. Gives nothing if it changed nothing. */
async function partlyMoved({ imap, undo }: Mailbox, step: MoveStep, error: unknown): Promise<LyraError | undefined> {
  const found = await imap((connection) => survey(connection, step), PATIENCE).catch(() => undefined);
  const total = step.messages.length;
  const added = found && [...found.away.keys()].filter((one) => !one.wasThere || !found.home.has(one));
  if (added?.length === 0 && (found?.home.size === total || error instanceof FolderChanged)) return undefined;
  const state = added
    ? say`${added.length} of ${total} messages had reached ${step.to.path}.`
    : say`Some of the messages may have reached ${step.to.path}.`;
  const cause = error instanceof LyraError ? error.problem : messageOf(error);
  return new LyraError("outcome_unknown", say`The move stopped part of the way: ${cause} ${state}`, {
    instruction: `${undo ? "The user can undo it. " : ""}List both folders before you move the rest.`,
    cause: error,
  });
}

export async function planMove(mailbox: Mailbox, args: { uids: number[]; to: string; folder?: string }): Promise<Plan> {
  const { login, imap, undo } = mailbox;
  const { id } = login.account;
  if (args.uids.length === 0) return planNothing({ moved: 0 });
  const { selection, to, note } = await imap(async (connection) => {
    const path = await findFolder(connection, args.folder);
    const to = await findDestinationFolder(connection, args.to);
    if (to.path === path) throw new LyraError("bad_arguments", `The messages are in ${path} already.`);
    const from = await folderAt(connection, path);
    let note: Words | undefined;
    if (from && onlyLabels(connection, from, to.listed))
      note = say`On Gmail this only adds a label: the messages keep their others.`;
    else if (onlyMarks(connection))
      note = say`This server cannot remove single messages. The originals stay in ${path}, marked as deleted, until a mail program clears them.`;
    return { selection: await select(mailbox, connection, path, args.uids), to, note };
  });
  const { folder, messages, absent } = selection;
  const summary = say`Move ${nameAll(messages)} to ${to.path} (${id}, from ${folder})`;
  const notes = [
    ...(to.listed ? [] : [say`The folder ${to.path} is new.`]),
    ...(to.listed?.specialUse === "\\Trash" ? [say`The provider may empty this folder after some days.`] : []),
    ...(note ? [note] : []),
  ];
  const preview = previewOf(selection, notes);

  async function run(): ReturnType<Plan["run"]> {
    let begun: { step: MoveStep; update(data: undefined): void } | undefined;
    try {
      const destination = await imap(async (connection) => {
        const { step, move } = await prepare(connection, mailbox, selection, to.path);
        await recorded(mailbox, { kind: "email-move", data: step, summary }, async (update) => {
          begun = { step, update };
          update(await move());
        });
        return step.to.path;
      }, PATIENCE);
      const rest = { ...(note && { note: spell(note) }), ...(absent.length > 0 && { not_found: absent }) };
      return { content: { moved: messages.length, from: folder, to: destination, ...rest } };
    } catch (error) {
      const partly = begun && (await partlyMoved(mailbox, begun.step, error));
      if (!partly) begun?.update(undefined);
      throw partly ?? error;
    }
  }

  return worded({
    risk: "changes",
    summary,
    done: `Moved ${nameAll(messages)} to ${to.path} (${id}, from ${folder}).`,
    effects: [{ action: "move email", resource: id, scope: id }],
    ...(preview && { preview }),
    readsPrivate: true,
    undoable: !!undo,
    run,
  });
}
