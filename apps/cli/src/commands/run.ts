import { fileKind, isMail, mayBeDocument } from "@lyra/platform/file-kind";
import type { AgentEvent, Prompt } from "@lyra/runtime";
import { defineCommand, EXIT, UsageError } from "../command.ts";
import { chosenSession } from "../conversation.ts";
import { conversationFlags, jsonFlag } from "../flags.ts";
import type { CliHost } from "../host.ts";
import { decodeText, readInputBytes } from "../input.ts";
import { note, printJson } from "../output.ts";

const MAX_INPUT_BYTES = 1024 * 1024;
const MAX_DOCUMENT_BYTES = 100 * 1024 * 1024;
const PATIENCE_SECONDS = 5;

export const command = defineCommand({
  flags: { ...jsonFlag, ...conversationFlags, local: { about: "Use a model on this device, with no account" } },
  actions: [
    {
      usage: "[PROMPT...]",
      about: "Do one task, then exit",
      async run(cli, ...words) {
        const session = chosenSession(cli);
        const prompt = await promptFrom(cli, words);
        if (!prompt && !cli.flags.continue && !cli.flags.resume) {
          throw new UsageError('The task is missing. Try: lyra run "List my files"');
        }
        const signal = cli.stopSignal();
        if (cli.flags.local) {
          const { setUpLocalModel } = await import("../local-set-up.ts");
          session.model = await setUpLocalModel(cli, { wanted: cli.flags.model, use: false, signal });
        }
        const show = cli.flags.json ? printJson : await viewFor(cli);
        let code: number = EXIT.failed;
        for await (const event of prompt ? session.run(prompt, { signal }) : session.resume({ signal })) {
          show(event);
          if (event.type === "done" && event.reason === "finished") code = EXIT.done;
          if (event.type === "done" && event.reason === "cancelled") code = EXIT.interrupted;
        }
        return code;
      },
    },
  ],
  notes: `Piped input joins the prompt: text up to 1 MiB, or a document such as a PDF. If none comes within ${PATIENCE_SECONDS} seconds the task starts without it; add - to wait however long it takes.

With --continue or --resume and no prompt, a run that was cut short goes on.

--local asks before it installs llama.cpp or downloads a model, unless --yes is given. With it, --model may name a GGUF file or a Hugging Face model.

  git diff | lyra run "Review this"
  lyra run --approve changes "Tidy my notes"`,
});

const isFile = (bytes: Buffer): boolean =>
  fileKind(bytes) === "picture" || mayBeDocument(fileKind(bytes)) || isMail(bytes);

async function promptFrom(cli: CliHost, words: string[]): Promise<Prompt | undefined> {
  const content = words
    .filter((word) => word !== "-")
    .join(" ")
    .trim();
  const asked = words.includes("-");
  if (process.stdin.isTTY && !asked) return content;
  const limitFor = (start: Buffer): number => (isFile(start) ? MAX_DOCUMENT_BYTES : MAX_INPUT_BYTES);
  const bytes = await readInputBytes(limitFor, asked ? undefined : PATIENCE_SECONDS * 1000);
  if (!bytes) note(`No input came in ${PATIENCE_SECONDS} seconds, so none is used. Add - to wait for it.`);
  if (bytes && isFile(bytes)) {
    if (content) return (await cli.lyra.owner()).attach(content, [{ name: "piped input", bytes, transient: true }]);
    if (fileKind(bytes)) throw new UsageError('Say what to do with the file. Try: lyra run "Sum this up" < FILE');
  }
  const text = bytes && decodeText(bytes, "The input");
  if (!text?.trim()) return content;
  return content ? { content, attachments: [{ name: "piped input", text }] } : text;
}

async function viewFor(cli: CliHost): Promise<(event: AgentEvent) => void> {
  if (!cli.interactive || !process.stdout.isTTY) return (await import("../view/plain-view.ts")).createPlainView();
  return (await import("../view/turn-view.ts")).createTurnView(await cli.screen()).show;
}
