import type { Lyra, WaitingApproval } from "@lyra/runtime";
import { clip, escapeLine } from "@lyra/tool-schemas/internal";
import { defineCommand, UsageError } from "../command.ts";
import { jsonFlag } from "../flags.ts";
import type { CliHost } from "../host.ts";
import { localTime, note, print, printJson, printList } from "../output.ts";

const NONE = "Nothing is waiting for an answer.";

const asker = ({ source, schedule }: WaitingApproval): string =>
  schedule ? `${source} "${escapeLine(clip(schedule, 40))}"` : source;

function describe(waiting: WaitingApproval): string {
  const { id, expires, request } = waiting;
  const head = `${id}: ${request.risk}, from ${asker(waiting)}, until ${localTime(expires)}`;
  return [head, request.summary, request.preview?.text].filter(Boolean).join("\n");
}

function list(lyra: Lyra, json?: boolean): Promise<void> {
  const row = (one: WaitingApproval): string[] => [one.id, asker(one), one.request.risk, one.request.summary];
  return printList(lyra.approvals.list(), { json, row, empty: NONE });
}

async function answerOnCard(cli: CliHost, waiting: WaitingApproval): Promise<void> {
  const [{ askApproval }, screen] = await Promise.all([import("../view/approval-card.ts"), cli.screen()]);
  note(`From ${asker(waiting)}:`);
  await cli.lyra.approvals.answer(waiting.id, await askApproval(screen, waiting.request));
}

export const command = defineCommand({
  flags: { reason: { about: "With reject: why, for the model to read", value: "TEXT" }, ...jsonFlag },
  actions: [
    {
      usage: "",
      about: "Answer what is waiting, one by one",
      async run(cli) {
        const { lyra, flags } = cli;
        if (flags.json || !cli.interactive || !process.stdout.isTTY) return list(lyra, flags.json);
        for (let [next] = lyra.approvals.list(); next; [next] = lyra.approvals.list()) await answerOnCard(cli, next);
        note(NONE);
      },
    },
    { usage: "list", about: "List what is waiting", run: ({ lyra, flags }) => list(lyra, flags.json) },
    {
      usage: "show ID",
      about: "Show one request in full",
      async run({ lyra, flags }, id) {
        const waiting = lyra.approvals.get(id);
        if (flags.json) printJson(waiting);
        else print(describe(waiting));
      },
    },
    {
      usage: "approve ID",
      about: "Say yes to one request",
      async run({ lyra, flags }, id) {
        if (flags.reason) throw new UsageError("--reason goes with reject.");
        const { request } = lyra.approvals.get(id);
        await lyra.approvals.answer(id, { approved: true });
        note(`Approved: ${request.summary}`);
      },
    },
    {
      usage: "reject ID",
      about: "Say no to one request",
      async run({ lyra, flags }, id) {
        const { request } = lyra.approvals.get(id);
        await lyra.approvals.answer(id, { approved: false, reason: flags.reason });
        note(`Rejected: ${request.summary}`);
      },
    },
  ],
  notes:
    "Requests from schedules, MCP clients and other Lyras wait here. One that nobody answers expires, and its call does not run.",
});
