// The page's copy of what the server knows, kept current by one stream.
import { batch, effect, type Signal, signal, untracked } from "@preact/signals";
import type { Entry } from "../src/entries.ts";
import type { WaitingQuestion } from "../src/runs.ts";
import type { ChatState, NamedApproval, TextUpdate, Update } from "../src/updates.ts";
import { connection, request } from "./api.ts";
import { conversation } from "./route.ts";
import { keys } from "./sign-in.ts";

const RETRY_MS = 1000;

/** Goes up when anything stored may have changed, and when the page comes back. */
export const revision = signal(0);
export const approvals = signal<NamedApproval[]>([]);
export const questions = signal<WaitingQuestion[]>([]);
export const reversing = signal<NonNullable<Update["reversing"]>>({});
export const entries = signal<Entry[]>([]);
export const chat = signal<ChatState | undefined>(undefined);
export const reply = { text: signal(""), reasoning: signal("") };

function applySplice(text: Signal<string>, splice?: TextUpdate): void {
  if (splice) text.value = text.value.slice(0, splice[0]) + splice[1];
}

function apply(update: Update): void {
  connection.value = "open";
  if (update.revision) revision.value++;
  approvals.value = update.approvals ?? approvals.value;
  questions.value = update.questions ?? questions.value;
  reversing.value = update.reversing ?? reversing.value;
  chat.value = update.chat ?? chat.value;
  if (update.afresh) entries.value = [];
  if (update.entries) entries.value = [...entries.value, ...update.entries];
  applySplice(reply.text, update.text);
  applySplice(reply.reasoning, update.reasoning);
}

async function listen(id: string, signal: AbortSignal): Promise<void> {
  const from = (entries.value.at(-1)?.position ?? -1) + 1;
  const { body } = await request(`updates?conversation=${encodeURIComponent(id)}&from=${from}`, { signal });
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let read = await reader?.read(); read?.value && !signal.aborted; read = await reader?.read()) {
    const lines = read.value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    for (const line of lines) batch(() => apply(JSON.parse(line)));
  }
}

async function keepListening(id: string, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    await listen(id, signal).catch(() => {});
    if (signal.aborted) return;
    if (connection.value !== "locked") connection.value = "lost";
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/** Follows the open conversation while the page is in view. A hidden page costs no battery, and catches up later. */
export function watch(): void {
  const visible = signal(!document.hidden);
  document.addEventListener("visibilitychange", () => {
    visible.value = !document.hidden;
  });
  conversation.subscribe(() => {
    entries.value = [];
    chat.value = undefined;
    reply.text.value = reply.reasoning.value = "";
  });
  effect(() => {
    const [id, inView] = [conversation.value, visible.value, keys.value];
    const stop = new AbortController();
    connection.value = "connecting";
    // Waits for the reset above, whichever of the two is told first.
    if (inView) queueMicrotask(() => untracked(() => keepListening(id, stop.signal)));
    return () => stop.abort();
  });
}
