import { notePrivate, noteTyped } from "@lyra/platform";
import type { Prompt } from "./agent-options.ts";
import { untoldDate } from "./date.ts";
import type { UserMessage } from "./messages.ts";
import { type AgentSetUp, append, type CallRun } from "./run.ts";
import { recordTypedUrls } from "./typed-urls.ts";

/** Adds the person's message, and notes in the conversation's state what they typed and attached. */
export function addPrompt(session: Pick<AgentSetUp, "conversation" | "tellsDate">, prompt: Prompt): UserMessage {
  const { conversation } = session;
  const message: UserMessage = { ...(typeof prompt === "string" ? { content: prompt } : prompt), role: "user" };
  delete message.date;
  const date = session.tellsDate && untoldDate(conversation.messages);
  if (date) message.date = date;
  recordTypedUrls(conversation.state, message.content);
  noteTyped(conversation.state, message.content);
  if (message.privateData)
    notePrivate(conversation.state, message.media?.length ? undefined : (message.attachments ?? message.content));
  append(session, message);
  return message;
}

/** Adds messages that have waited. Gives whether there were any. */
export function admitPrompts(run: CallRun, prompts: Prompt[]): boolean {
  for (const prompt of prompts) run.emit({ type: "user_message", text: addPrompt(run.session, prompt).content });
  return prompts.length > 0;
}
