import type { AgentEvent, Prompt, Session } from "@lyra/runtime";
import type { CliHost } from "../host.ts";
import type { Screen } from "../terminal/screen.ts";
import { noticeRows } from "../view/notices.ts";
import { replayRows } from "../view/replay.ts";

const REPLAYED_MESSAGES = 8;

/** What a command can see and change of the chat. */
export interface Chat {
  cli: CliHost;
  screen: Screen;
  session: Session;
  /** What the model thought in the last turn. */
  reasoning: string;
  /** Aborts on Ctrl-C. */
  signal: AbortSignal;
  /** Shows a run to its end. */
  follow(events: AsyncIterable<AgentEvent>): Promise<void>;
  /** A message with the files that it mentions. */
  attach(text: string): Promise<Prompt>;
  /** Puts text in the input line. */
  draft(text: string): void;
  quit(): void;
}

export function say({ screen }: Chat, text: string): void {
  screen.print(noticeRows(text, screen.width()));
}

export function open(chat: Chat, conversation?: string): void {
  const { lyra, attendant } = chat.cli;
  chat.session = lyra.session({ ...attendant, conversation, model: chat.session.model });
  chat.reasoning = "";
}

export async function switchTo(chat: Chat, conversation?: string): Promise<void> {
  open(chat, conversation);
  if (conversation) await resumeChat(chat);
  else say(chat, "This is a new conversation.");
}

/** Shows where a stored conversation left off, and takes up whatever a kill left waiting in it. */
export async function resumeChat(chat: Chat): Promise<void> {
  const { cli, screen, session, signal } = chat;
  const { history } = cli.lyra;
  const messages = history.messages(session.id, { last: REPLAYED_MESSAGES });
  if (messages[0]?.position) say(chat, `\nFor what came before: lyra history show ${session.id}`);
  screen.print(replayRows(messages, screen.width(), history.endings(session.id)));
  if (session.interrupted()) await chat.follow(session.resume({ signal }));
}
