import type { Answer, ApprovalRequest, Approve } from "@lyra/approval-audit";
import { clip } from "@lyra/platform";
import { isAlive, ownStart } from "@lyra/platform/process";
import { LyraError, say } from "@lyra/tool-schemas";
import type { Core } from "../core.ts";
import { notifyOfRequest } from "../notify.ts";
import { isoTime } from "./history.ts";
import { newId } from "./ids.ts";
import { createWatch } from "./watch.ts";

const EXPIRED: Answer = { approved: false, expired: true, reason: "nobody answered in time." };

export interface WaitingApproval {
  /** Short, for typing. `request.id` is the call's. */
  id: string;
  /** Who asks: `chat`, `schedule`, `mcp` or `tool`. */
  source: string;
  /** The title of the run that asks, if it is one of the background service. */
  schedule?: string;
  created: string;
  expires: string;
  request: ApprovalRequest;
}

/** The requests that wait for an answer, in every Lyra process on this data folder. */
export interface Approvals {
  /** Oldest first. */
  list(): WaitingApproval[];
  get(id: string): WaitingApproval;
  /** The first answer wins. A later one fails with `not_found`. */
  answer(id: string, answer: Answer): Promise<void>;
}

export interface Waiting {
  source: string;
  /** Asks the person in front of this process, beside the queue. */
  approve?: Approve;
}

export interface ApprovalQueue extends Approvals {
  /** Stores the request, or takes up the one that a killed process left, and waits for the first answer. */
  wait(request: ApprovalRequest, signal: AbortSignal, how: Waiting): Promise<Answer>;
  /** The calls of a conversation that were waiting, and so had not started, when its process ended. */
  interrupted(conversation: string): string[];
  /** Drops whatever a conversation still has in the queue. */
  clear(conversation: string): void;
  drop(call: string): void;
}

interface Row {
  id: string;
  call: string;
  conversation: string | null;
  source: string;
  request: string;
  pid: number;
  start: string | null;
  created: number;
  expires: number;
  answer: string | null;
  title?: string | null;
}

const TITLE = "(SELECT title FROM conversations WHERE id = approvals.conversation) AS title";

function notWaiting(id: string): LyraError {
  const why = say`it may have been answered, or have expired`;
  return new LyraError("not_found", say`No request "${clip(id, 40)}" is waiting: ${why}.`, {
    next: { topic: "answer-request" },
  });
}

/** The conversations of `backgroundSources` are carried on by the background service. */
export function openApprovals(core: Core, backgroundSources: string[] = []): ApprovalQueue {
  const { database } = core;

  function waiting({ id, source, title, created, expires, request }: Row): WaitingApproval {
    const times = { created: isoTime(created), expires: isoTime(expires) };
    const named = title && backgroundSources.includes(source) && { schedule: title };
    return { id, source, ...named, ...times, request: JSON.parse(request) };
  }

  const watch = createWatch();
  const byCall = (call: string): Row | undefined =>
    database().get<Row>(`SELECT *, ${TITLE} FROM approvals WHERE call = ?`, call);
  const settle = (id: string, answer: Answer): number =>
    database().run(
      "UPDATE approvals SET answer = ? WHERE id = ? AND answer IS NULL AND expires > ?",
      JSON.stringify(answer),
      id,
      Date.now(),
    );

  function list(): WaitingApproval[] {
    const rows = database().all<Row>(`SELECT *, ${TITLE} FROM approvals ORDER BY created`);
    // Only a conversation can be carried on after its process has ended.
    const orphans = rows.filter((row) => row.conversation === null && !isAlive(row.pid, row.start));
    for (const { id } of orphans) database().run("DELETE FROM approvals WHERE id = ?", id);
    return rows.filter((row) => !orphans.includes(row) && row.answer === null && row.expires > Date.now()).map(waiting);
  }

  function get(id: string): WaitingApproval {
    const found = list().find((row) => row.id === id.trim().toLowerCase());
    if (found) return found;
    throw notWaiting(id);
  }

  function enqueue(request: ApprovalRequest, source: string): Row {
    const now = Date.now();
    const expires = now + Math.ceil(core.settings.read().approvalMinutes * 60_000);
    const values = [
      newId(4),
      request.id,
      request.conversation ?? null,
      source,
      JSON.stringify(request),
      process.pid,
      now,
      expires,
      ownStart(),
    ];
    return database().get<Row>(
      "INSERT INTO approvals VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL, ?) RETURNING *",
      ...values,
    ) as Row;
  }

  function storedAnswer(call: string): Answer | undefined {
    const row = byCall(call);
    if (!row) throw new LyraError("cancelled", say`Not run: the request was withdrawn.`);
    if (row.answer) return JSON.parse(row.answer);
    return row.expires > Date.now() ? undefined : EXPIRED;
  }

  async function askHere(approve: Approve, row: Row, request: ApprovalRequest, signal: AbortSignal): Promise<Answer> {
    const answer = await approve(request, signal);
    signal.throwIfAborted();
    settle(row.id, typeof answer === "object" ? answer : { approved: answer });
    return storedAnswer(request.id) ?? EXPIRED;
  }

  return {
    list,
    get,
    async answer(typed, answer) {
      core.requireOwner("answer a request");
      const { id, source } = get(typed);
      if (!settle(id, answer)) throw notWaiting(id);
      watch.lookNow();
      // If Android killed the service while the run waited, this is the moment to bring it back.
      if (backgroundSources.includes(source)) await (await import("../service-control/launch.ts")).wakeService(core);
    },
    async wait(request, signal, { source, approve }) {
      const row = byCall(request.id) ?? enqueue(request, source);
      const ended = new AbortController();
      const until = AbortSignal.any([signal, ended.signal]);
      let notice: ReturnType<typeof notifyOfRequest> | undefined;
      try {
        if (waiting(row).request.digest !== request.digest) {
          throw new LyraError(
            "conflict",
            say`Not run: its target changed while it waited for approval. Look again, then make a new call.`,
          );
        }
        const answer = storedAnswer(request.id);
        if (answer) return answer;
        if (!approve) notice = notifyOfRequest(core, waiting(byCall(request.id) ?? row), until);
        return await Promise.race([
          watch.until(() => storedAnswer(request.id), until),
          ...(approve ? [askHere(approve, row, request, until)] : []),
        ]);
      } finally {
        ended.abort();
        void notice?.then((withdraw) => withdraw());
        // The row goes before the call starts, so a row that outlives its process proves that the call never ran.
        database().run("DELETE FROM approvals WHERE id = ?", row.id);
      }
    },
    interrupted: (conversation) =>
      database()
        .all<Row>("SELECT call FROM approvals WHERE conversation = ?", conversation)
        .map(({ call }) => call),
    drop: (call) => void database().run("DELETE FROM approvals WHERE call = ?", call),
    clear: (conversation) => void database().run("DELETE FROM approvals WHERE conversation = ?", conversation),
  };
}
