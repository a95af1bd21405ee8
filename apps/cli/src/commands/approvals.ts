import { setTimeout as sleep } from "node:timers/promises";
import { clip, escapeLine } from "@lyra/platform";
import type { Lyra, WaitingApproval } from "@lyra/runtime";
import { defineCommand, UsageError } from "../command.ts";
import { jsonFlag } from "../flags.ts";
import type { CliHost } from "../host.ts";
import { nameOf } from "../origin.ts";
import { localTime, note, print, printJson, printList } from "../output.ts";

const NONE = "Nothing is waiting for an answer.";
const LOOK_MS = 600;

function sourceOf(lyra: Lyra, { source, schedule, request }: WaitingApproval): string {
  if (schedule) return `${source} "${escapeLine(clip(schedule, 40))}"`;
  return request.conversation ? `${source} ${nameOf(lyra, request.conversation)}` : source;
}

function describe(lyra: Lyra, waiting: WaitingApproval): string {
  const { id, expires, request } = waiting;
  const head = `${id}: ${request.risk}, from ${sourceOf(lyra, waiting)}, until ${localTime(expires)}`;
  return [head, request.summary, request.preview?.text].filter(Boolean).join("\n");
}

function list(lyra: Lyra, json?: boolean): Promise<void> {
  const row = (waiting: WaitingApproval): string[] => [
    waiting.id,
    sourceOf(lyra, waiting),
    waiting.request.risk,
    waiting.request.summary,
  ];
  return printList(lyra.approvals.list(), { json, row, empty: NONE });
}

async function answerOnCard(cli: CliHost, waiting: WaitingApproval): Promise<void> {
  const [{ askApproval }, screen] = await Promise.all([import("../view/approval-card.ts"), cli.screen()]);
  const { id, request } = waiting;
  const { approvals } = cli.lyra;
  note(`From ${sourceOf(cli.lyra, waiting)}:`);
  const gone = new AbortController();
  const watch = setInterval(() => approvals.list().some((one) => one.id === id) || gone.abort(), LOOK_MS);
  try {
    const answer = await askApproval(screen, request, gone.signal);
    await approvals.answer(id, answer);
    // The process that asked withdraws whatever else this answer settles.
    if (answer.remember || answer.rest) await sleep(LOOK_MS);
  } catch (error) {
    if (!gone.signal.aborted) throw error;
  } finally {
    clearInterval(watch);
  }
}

export const command = defineCommand({
  flags: {
    reason: { about: "With reject: why, for the model to read", value: "TEXT" },
    rest: { about: "With reject: the other calls of that step too" },
    ...jsonFlag,
  },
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
        else print(describe(lyra, waiting));
      },
    },
    {
      usage: "approve ID",
      about: "Say yes to one request",
      async run({ lyra, flags }, id) {
        if (flags.reason || flags.rest) throw new UsageError(`--${flags.reason ? "reason" : "rest"} goes with reject.`);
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
        await lyra.approvals.answer(id, { approved: false, reason: flags.reason, rest: flags.rest });
        note(`Rejected${flags.rest ? ", with the rest of its step" : ""}: ${request.summary}`);
      },
    },
  ],
  notes:
    "Requests from schedules, MCP clients and other Lyras wait here. One that nobody answers expires, and its call does not run.",
});
