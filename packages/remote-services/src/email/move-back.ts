// Taking a move back, also one that was cut short.
import { type StepReverser, say } from "@lyra/tool-schemas";
import type { FetchMessageObject } from "imapflow";
import { folderAt, makeFolder } from "./folders.ts";
import { isGmail, type LabelFacts, labelFacts, onlyLabels, restoreLabels } from "./gmail.ts";
import { type FolderMark, IDENTITY, type KnownMessage, locate, markOf } from "./identity.ts";
import type { Imap } from "./imap.ts";
import type { Connect } from "./mailbox.ts";
import { nameAll, nameOne, openForChange, PATIENCE } from "./selection.ts";
import { expunge, markDeleted, transfer } from "./transfer.ts";

type Moved = KnownMessage & LabelFacts & { oldUid?: number };
type Found = Map<Moved, FetchMessageObject>;

/** What an undo record of the kind `email-move` holds. */
export interface MoveStep {
  account: string;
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
  const home = [...found].filter(([{ message }, { uid }]) => isSure(message, uid) || !away.has(message));
  return { away, home: new Map(home.map(([{ message }, there]) => [message, there])) };
}

export function moveReverser(connect: Connect): StepReverser<MoveStep> {
  return {
    describe: ({ account, from, to, messages }) => ({
      summary: say`Move ${nameAll(messages)} to ${from} (${account}, from ${to.path})`,
      items: messages.length > 1 ? messages.toReversed().map(nameOne) : [],
      effects: [{ action: "move email", resource: account }],
    }),
    reverse: (step, { signal, progress, update }) =>
      connect(step.account, signal)(async (imap) => {
        const { away, home } = await survey(imap, step);
        const isFound = (message: Moved): boolean => away.has(message) || home.has(message);
        const back = step.messages.filter(isFound);
        const missing = step.messages.filter((message) => !isFound(message)).map(nameOne);
        const done = say`Now in ${step.from}: ${nameAll(back)}`;
        if (back.length === 0) return { done, missing };

        const origin = await makeFolder(imap, step.from);
        const source = await folderAt(imap, step.to.path);
        // The originals are made safe before their copies go.
        const marked = [...home.values()].flatMap(({ uid, flags }) => (flags?.has("\\Deleted") ? uid : []));
        if (marked.length > 0) await openForChange(imap, origin.path).then(() => markDeleted(imap, marked, false));
        let arrived = new Map<number, number>();
        // A server need not answer STATUS truly for the folder that is open.
        if (source) await openForChange(imap, source.path);
        const mark = await markFolder(imap, origin.path);
        if (source) {
          update({ ...step, unfinished: step.unfinished?.validity === mark.validity ? step.unfinished : mark });
          const stays = (message: Moved): boolean => !!message.wasThere || onlyLabels(imap, source, origin);
          const uidsOf = (fits: (message: Moved) => boolean): number[] =>
            [...away].flatMap(([message, { uid }]) => (fits(message) ? uid : []));
          // On Gmail the two are one message, and a move only takes the label off.
          const isCopy = (message: Moved): boolean => home.has(message) && !isGmail(imap);
          await expunge(imap, uidsOf(isCopy));
          const uids = uidsOf((message) => !isCopy(message));
          const copied = new Set(uidsOf((message) => !isCopy(message) && stays(message)));
          arrived = await transfer(imap, { uids, copied, to: origin.path }, progress);
        }

        const messages = back.map((message) => {
          const { key, size, from, subject } = message;
          const there = away.get(message);
          const uid = arrived.get(there?.uid ?? 0) ?? home.get(message)?.uid;
          const facts = there && source && labelFacts(imap, there, source, origin);
          return { key, size, from, subject, uid, ...facts };
        });
        const labelled = back.flatMap(({ labels }, at) =>
          labels?.length ? { ...(messages[at] as Moved), labels } : [],
        );
        const found = await lookIn(imap, { ...mark, next: step.unfinished ? 1 : mark.next }, labelled);
        await restoreLabels(
          imap,
          [...found].map(([{ labels }, { uid }]) => ({ uid, labels })),
        );
        return { inverse: { account: step.account, from: step.to.path, to: mark, messages }, done, missing };
      }, PATIENCE),
  };
}
