// The chat's commands that look back or go back: at the files, and at the conversation.

import { clip, escapeLine, fold, plural } from "@lyra/platform";
import type { Prompt, RewindPlan, RewindPoint, StoredMessage } from "@lyra/runtime";
import type { FileChange } from "@lyra/tool-schemas";
import { showsCard } from "../single-call.ts";
import { hangingIndent } from "../terminal/layout.ts";
import { paint } from "../terminal/paint.ts";
import { messageRows } from "../view/notices.ts";
import { pagePreview } from "../view/preview.ts";
import { changeLine, resultCard } from "../view/result-card.ts";
import { findMentions } from "./attachments.ts";
import { type Chat, open, say } from "./chat-state.ts";

const MESSAGES_TO_PICK_FROM = 400;
const MOST_DIFF_ROWS = 1000;

export async function undo({ cli, screen, signal }: Chat, argument: string): Promise<void> {
  if (!/^((--)?turn)?$/.test(argument))
    throw new Error("Use /undo for the newest change, or /undo turn for a whole turn.");
  const result = await cli.lyra.undo(
    { turn: argument !== "", unchanged: showsCard(cli) },
    { ...cli.attendant, signal },
  );
  screen.print(resultCard(result, screen.width()));
}

export async function redo({ cli, screen, signal }: Chat, argument: string): Promise<void> {
  if (argument) throw new Error("Use /redo alone. It takes back the newest undo.");
  screen.print(resultCard(await cli.lyra.redo({ unchanged: true }, { ...cli.attendant, signal }), screen.width()));
}

export async function diff(chat: Chat, name: string): Promise<void> {
  const { cli, screen, session } = chat;
  const changes = (await cli.lyra.diff(session.id)).filter(({ path }) => fold(path).includes(fold(name)));
  if (changes.length === 0) return say(chat, `This conversation has no change on record${name && ` to "${name}"`}.`);
  const rows: string[] = [];
  const show = (change: FileChange): void => {
    rows.push(...(change.diff ? [""] : []), ...hangingIndent("", paint("bold", changeLine(change)), screen.width()));
    if (!change.diff) return;
    const pager = pagePreview({ kind: "diff", text: change.diff }, screen.width());
    rows.push(...pager.next(MOST_DIFF_ROWS - rows.length));
    if (pager.linesLeft()) rows.push(paint("dim", `… ${plural(pager.linesLeft(), "more line")}`));
  };
  const cut = changes.findIndex((change) => rows.length >= MOST_DIFF_ROWS || void show(change));
  screen.print([...rows, ""]);
  const rest = cut < 0 ? "" : `, ${changes.length - cut} not shown. Narrow it with /diff NAME`;
  say(chat, `${plural(changes.length, "path")} changed${rest}.`);
}

function prompts({ cli, session }: Chat): StoredMessage[] {
  const { history } = cli.lyra;
  const all = session.stored() ? history.messages(session.id, { last: MESSAGES_TO_PICK_FROM }) : [];
  return all.filter(({ message }) => message.role === "user").reverse();
}

function plan(chat: Chat, point?: RewindPoint): Promise<RewindPlan> {
  if (!chat.session.stored()) throw new Error("You have sent nothing in this conversation yet.");
  return chat.cli.lyra.planRewind(chat.session.id, point);
}

/** Moves the chat to a branch that ends before the planned message, and asks what becomes of the files. */
async function branch(chat: Chat, { position, changes }: RewindPlan): Promise<void> {
  const { cli, screen, session, signal } = chat;
  const files =
    changes.length > 0 &&
    (await (
      await cli.prompts()
    ).choice(`${plural(changes.length, "change")} came after that message.`, [
      { label: "Keep what was changed", value: false },
      { label: "Take that back too", value: true },
    ]));
  const { conversation, undone } = await cli.lyra.rewind(session.id, { position, files }, { ...cli.attendant, signal });
  if (undone) screen.print(resultCard(undone, screen.width()));
  open(chat, conversation);
  say(chat, `This is a branch. The old one stays:\n/resume ${session.id}`);
}

async function sendAgain(chat: Chat, planned: RewindPlan, content: string): Promise<void> {
  // The files of the old message stay with it, unless an edit names its own.
  const namesFiles =
    content !== planned.prompt.content && findMentions(content, chat.cli.lyra.places()).files.length > 0;
  const prompt: Prompt = namesFiles ? await chat.attach(content) : { ...planned.prompt, content };
  await branch(chat, planned);
  chat.screen.print(messageRows(clip(content, 2000), chat.screen.width()));
  await chat.follow(chat.session.run(prompt, { signal: chat.signal }));
}

export async function retry(chat: Chat, argument: string): Promise<void> {
  if (argument) throw new Error("Use /retry alone, or /edit to change the message.");
  const planned = await plan(chat);
  await sendAgain(chat, planned, planned.prompt.content);
}

export async function edit(chat: Chat, typed: string): Promise<void> {
  const planned = await plan(chat);
  const initial = planned.prompt.content;
  const content = typed || (await (await chat.cli.prompts()).text("Change your message (Esc keeps it):", { initial }));
  if (!content) throw new Error("The message is empty, so nothing was changed.");
  await sendAgain(chat, planned, content);
}

export async function rewind(chat: Chat, argument: string): Promise<void> {
  const turns = argument.normalize("NFKC");
  if (!/^\d*$/.test(turns)) throw new Error("Use /rewind to pick a message, or /rewind 2 to go back two.");
  const choices = turns
    ? []
    : prompts(chat).map(({ position, message }) => ({
        label: escapeLine(clip(message.role === "user" ? message.content.replace(/\s+/g, " ") : "", 80)),
        value: position,
      }));
  const point =
    choices.length > 0
      ? { position: await (await chat.cli.prompts()).choice("Go back to before which message?", choices) }
      : { turns: Number(turns || 1) };
  const planned = await plan(chat, point);
  await branch(chat, planned);
  chat.draft(planned.prompt.content);
}
