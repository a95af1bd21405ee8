// Taking a move back, also one that was cut short.
import { type StepReverser, say } from "@lyra/tool-schemas";
import type { FetchMessageObject } from "imapflow";
import { fetchUids } from "./fetch.ts";
import { folderAt, makeFolder } from "./folders.ts";
import { isGmail, type LabelFacts, labelFacts, onlyLabels, restoreLabels } from "./gmail.ts";
import { type FolderMark, IDENTITY, type KnownMessage, keyOf, locate, markOf } from "./identity.ts";
import type { Imap } from "./imap.ts";
import type { Connect, StepAccount } from "./mailbox.ts";
import { nameAll, nameEach, nameOne, openForChange, PATIENCE } from "./selection.ts";
import { FolderChanged, isMarkedDeleted, markDeleted, onlyMarks, remove, supports, transfer } from "./transfer.ts";

/** `oldUid` is kept while the original may still be in the folder that it came from. */
type Moved = KnownMessage & LabelFacts & { oldUid?: number };
type Found = Map<Moved, FetchMessageObject>;

/** What an undo record of the kind `email-move` holds. */
export interface MoveStep extends StepAccount {
  from: string;
  /** As it was just before the move. */
  to: FolderMark;
  messages: Moved[];
  /**
   * The move, or an undo of it, began when `from` was so, and may not have ended. A message may then be in `from`, at
   * its `oldUid` or newly come, and on a server without MOVE in both folders.
   */
  unfinished?: FolderMark;
}

export const markFolder = async ({ client, sure }: Imap, path: string): Promise<FolderMark> =>
  markOf({ ...sure(await client.status(path, { uidNext: true, uidValidity: true })), path });

async function lookIn<Message extends KnownMessage>(
  imap: Imap,
  mark: FolderMark,
  messages: Message[],
): Promise<Map<Message, FetchMessageObject>> {
  if (messages.length === 0 || !(await folderAt(imap, mark.path))) return new Map();
  const open = await openForChange(imap, mark.path);
  return locate(imap, open, mark, messages, { ...IDENTITY, labels: isGmail(imap) });
}

/**
 * When another program has just taken a message, a server may pass over it and report no error. One with UIDPLUS
 * tells the new uid of each that it moved, so only a lack of those is looked into.
 */
export async function expectArrived(imap: Imap, to: FolderMark, messages: KnownMessage[]): Promise<void> {
  if (!supports(imap, "UIDPLUS") || messages.every(({ uid }) => uid)) return;
  const found = await lookIn(imap, isGmail(imap) ? { ...to, next: 1 } : to, messages);
  if (messages.some((message) => !message.uid && !found.has(message))) throw new FolderChanged();
}

/** Where the step's messages are: `away` in its destination, and `home` where they came from. */
export async function survey(
  imap: Imap,
  { to, messages, unfinished }: MoveStep,
): Promise<{ away: Found; home: Found }> {
  // Gmail gives no new uid to a message that the folder held already, and holds no twins.
  const away = await lookIn(imap, isGmail(imap) ? { ...to, next: 1 } : to, messages);
  if (!unfinished) return { away, home: new Map() };
  // `locate` serves the last first, and of two twins the one that is not away must be the one at home.
  const atHome = messages
    .toSorted((a, b) => Number(away.has(b)) - Number(away.has(a)))
    .map((message) => ({ ...message, uid: message.oldUid, message }));
  const found = await lookIn(imap, unfinished, atHome);
  // Unless it is known to be newly come, an older twin could pass for it, and the real one would be removed.
  const isSameNumbering = !!imap.client.mailbox && String(imap.client.mailbox.uidValidity) === unfinished.validity;
  const isSure = ({ oldUid }: Moved, uid: number): boolean =>
    isSameNumbering && (unfinished.next > 0 || uid === oldUid);
  const sure = [...found].filter(([{ message }, { uid }]) => isSure(message, uid) || !away.has(message));
  const home: Found = new Map(sure.map(([{ message }, there]) => [message, there]));
  // Of two twins, one that is in both folders and one that is in neither are really one in each.
  const unfound = Map.groupBy(
    messages.filter((message) => !away.has(message) && !home.has(message)),
    ({ key }) => key,
  );
  for (const [message, there] of [...away]) {
    const twin = home.has(message) && unfound.get(message.key)?.pop();
    if (!twin) continue;
    away.delete(message);
    away.set(twin, there);
  }
  return { away, home };
}

const flagsOf = ({ flags = new Set() }: FetchMessageObject): string =>
  [...flags]
    .filter((flag) => flag !== "\\Deleted" && flag !== "\\Recent")
    .sort()
    .join(" ");

/**
 * Takes the deleted mark off the originals of messages that are `away`, and adds them to `home`. One whose copy has
 * other flags by now is left, so that the copy comes back. Leaves `path` open, and says whether it had to open it.
 */
async function restoreOriginals(imap: Imap, path: string, away: Found, home: Found): Promise<boolean> {
  const oldUids = [...away.keys()].flatMap((message) => (!home.has(message) && message.oldUid) || []);
  const isMarked = ([message, there]: [Moved, FetchMessageObject]): boolean =>
    away.has(message) && isMarkedDeleted(there);
  if (supports(imap, "MOVE") || (oldUids.length === 0 && ![...home].some(isMarked))) return false;
  await openForChange(imap, path);
  const originals = new Map((await fetchUids(imap, oldUids, IDENTITY)).map((each) => [each.uid, each]));
  for (const [message, copy] of away) {
    const original = !home.has(message) && originals.get(message.oldUid ?? 0);
    if (original && isMarkedDeleted(original) && keyOf(original) === message.key && flagsOf(original) === flagsOf(copy))
      home.set(message, original);
  }
  const marked = [...home].filter(isMarked).map(([, { uid }]) => uid);
  await markDeleted(imap, marked, false);
  return true;
}

export function moveReverser(connect: Connect): StepReverser<MoveStep> {
  return {
    describe: ({ account, from, to, messages }) => ({
      summary: say`Move ${nameAll(messages)} to ${from} (${account}, from ${to.path})`,
      items: nameEach(messages),
      effects: [{ action: "move email", resource: account }],
    }),
    reverse: (step, { signal, progress, update }) =>
      connect(step, signal)(async (imap) => {
        progress({ done: 0, total: step.messages.length });
        const { away, home } = await survey(imap, step);
        const isFound = (message: Moved): boolean => away.has(message) || home.has(message);
        const back = step.messages.filter(isFound);
        const missing = step.messages.filter((message) => !isFound(message)).map(nameOne);
        const done = say`Now in ${step.from}: ${nameAll(back)}`;
        if (back.length === 0) return { done, missing };

        update(step);
        const origin = await makeFolder(imap, step.from);
        const source = await folderAt(imap, step.to.path);
        let arrived = new Map<number, number>();
        // A server need not answer STATUS truly for the folder that is open.
        if (source) await openForChange(imap, source.path);
        const mark = await markFolder(imap, origin.path);
        if (source) {
          update({ ...step, unfinished: step.unfinished?.validity === mark.validity ? step.unfinished : mark });
          // The originals are made safe before their copies go.
          if (await restoreOriginals(imap, origin.path, away, home)) await openForChange(imap, source.path);
          const stays = (message: Moved): boolean => !!message.wasThere || onlyLabels(imap, source, origin);
          const uidsOf = (fits: (message: Moved) => boolean): number[] =>
            [...away].flatMap(([message, { uid }]) => (fits(message) ? uid : []));
          // On Gmail the two are one message, and a move only takes the label off.
          const isCopy = (message: Moved): boolean => home.has(message) && !isGmail(imap);
          // MOVE leaves no copy, so there the second one is not this step's to remove.
          if (!supports(imap, "MOVE")) await remove(imap, uidsOf(isCopy));
          const uids = uidsOf((message) => !isCopy(message));
          const copied = new Set(uidsOf((message) => !isCopy(message) && stays(message)));
          arrived = await transfer(imap, { uids, copied, to: origin.path }, progress);
        }

        const messages = back.map((message) => {
          const { key, size, shown } = message;
          const there = away.get(message);
          const uid = arrived.get(there?.uid ?? 0) ?? home.get(message)?.uid;
          const facts = there && source && labelFacts(imap, there, source, origin);
          return { key, size, shown, uid, ...facts, ...(onlyMarks(imap) && { oldUid: there?.uid }) };
        });
        const labelled = back.flatMap(({ labels }, at) =>
          labels?.length ? { ...(messages[at] as Moved), labels } : [],
        );
        const found = await lookIn(imap, { ...mark, next: step.unfinished ? 1 : mark.next }, labelled);
        await restoreLabels(
          imap,
          [...found].map(([{ labels }, { uid }]) => ({ uid, labels })),
        );
        await expectArrived(imap, mark, messages);
        const { account, login } = step;
        return { inverse: { account, login, from: step.to.path, to: mark, messages }, done, missing };
      }, PATIENCE),
  };
}
