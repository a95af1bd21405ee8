import { clip, messageOf } from "@lyra/platform";
import type { Lyra, Prompt, Session } from "@lyra/runtime";
import { EXIT, Interrupted } from "../command.ts";
import type { CliHost } from "../host.ts";
import { paint } from "../terminal/paint.ts";
import { errorRows, messageRows, noticeRows } from "../view/notices.ts";
import { createTurnView } from "../view/turn-view.ts";
import { findMentions } from "./attachments.ts";
import { type Chat, resumeChat } from "./chat-state.ts";
import { complete } from "./completion.ts";
import { createComposer } from "./composer.ts";
import { commandNames, isSlashCommand, runSlashCommand } from "./slash-commands.ts";

/** Runs the chat until the person leaves, and gives the exit code. */
export async function runChat(cli: CliHost, session: Session, { resumed }: { resumed: boolean }): Promise<number> {
  const { lyra } = cli;
  const screen = await cli.screen();
  const say = (text: string): void => screen.print(noticeRows(text, screen.width()));
  /** Typed, and not yet begun. */
  const queued: string[] = [];
  /** Handed to the running turn, and not yet taken up by it. */
  const joining: string[] = [];
  let work: AbortController | undefined;
  let leaving = false;
  let wake = (): void => {};

  const chat: Chat = {
    cli,
    screen,
    session,
    reasoning: "",
    signal: cli.stopSignal(),
    async follow(events) {
      const view = createTurnView(screen, { unfold: "/reasoning", save: "/save NAME" });
      for await (const event of events) {
        if (event.type === "user_message" && event.text === joining[0]) joining.shift();
        view.show(event);
      }
      chat.reasoning = view.reasoning();
    },
    attach: withFiles,
    draft: (text) => composer.restore(text),
    quit() {
      leaving = true;
      work?.abort();
      wake();
    },
  };

  const composer = createComposer({
    history: earlierMessages(lyra),
    complete: (draft) => complete(draft, draft.startsWith("/") ? commandNames(lyra) : [], lyra.places()),
    waiting: () => [...joining, ...queued],
    quit: chat.quit,
    stop() {
      // A second Ctrl-C goes on towards leaving, in case the work will not end.
      if (!work || work.signal.aborted) return false;
      work.abort();
      return true;
    },
    submit(text) {
      if (!work || queued.length > 0 || isSlashCommand(text, lyra)) enqueue(text);
      else if (findMentions(text, lyra.places()).files.length === 0) join(text, text);
      else withFiles(text).then((prompt) => join(text, prompt), showError);
    },
  });

  function enqueue(text: string): void {
    queued.push(text);
    wake();
  }

  function join(text: string, prompt: Prompt): void {
    if (chat.session.send(prompt)) joining.push(text);
    else enqueue(text);
  }

  function showError(error: unknown): void {
    if (!(error instanceof Interrupted)) screen.print(errorRows(messageOf(error), screen.width()));
  }

  async function withFiles(text: string): Promise<Prompt> {
    const { files, missing } = findMentions(text, lyra.places());
    for (const name of missing) say(`There is no file ${name}, so it is not attached.`);
    try {
      const prompt = await (await cli.lyra.owner()).attach(
        text,
        files.map((path) => ({ path })),
        { ...cli.attendant, signal: chat.signal },
      );
      for (const file of files) say(`Attached ${file.split("/").at(-1)}`);
      return prompt;
    } catch (error) {
      composer.restore(text);
      throw error;
    }
  }

  async function handle(text: string): Promise<void> {
    screen.print(messageRows(clip(text, 2000), screen.width()));
    if (isSlashCommand(text, lyra)) await runSlashCommand(chat, text);
    else await chat.follow(chat.session.run(await withFiles(text), { signal: chat.signal }));
  }

  /** Does one piece of work, which Ctrl-C can stop. */
  async function attend(task: () => Promise<void>): Promise<void> {
    work = new AbortController();
    const { signal } = work;
    chat.signal = signal;
    await task().catch(showError);
    // What was waiting behind a stopped turn is the person's to send again, or not.
    if (signal.aborted && queued.length > 0) composer.restore(queued.splice(0).join("\n"));
    work = undefined;
  }

  screen.print([paint(["bold", "magenta"], "Lyra")]);
  say(`${lyra.models.current(session.model)?.model} in ${lyra.places().workspace}`);
  const { approveUpTo } = cli.attendant;
  say(
    `${approveUpTo ? `Approved ahead: everything up to "${approveUpTo}".` : "Nothing changes without your yes."} /help`,
  );
  screen.setComposer(composer);
  cli.stopSignal().addEventListener("abort", chat.quit);

  if (resumed) await attend(() => resumeChat(chat));
  while (!leaving) {
    const text = queued.shift();
    if (text === undefined) await new Promise<void>((resolve) => (wake = resolve));
    else await attend(() => handle(text));
  }
  return cli.stopSignal().aborted ? EXIT.interrupted : EXIT.done;
}

/** What the person typed in recent conversations, oldest first. It is read from them, so deleting one forgets it. */
function earlierMessages({ history }: Lyra): string[] {
  const recent = history.list({ limit: 10 }).filter(({ source }) => source === "chat");
  const messages = recent.reverse().flatMap(({ id }) => history.messages(id, { last: 40 }));
  return messages.flatMap(({ message }) => (message.role === "user" ? message.content : []));
}
