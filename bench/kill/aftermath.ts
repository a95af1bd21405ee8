// What must hold after a kill.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { type Lyra, openLyra } from "../../packages/runtime/src/index.ts";
import { scriptedModel } from "../../test/scripted-model.ts";
import { finish, LYRA_BIN, type Sandbox } from "../sandbox.ts";
import { CALLS, filesIn, MANY_STEPS, STATES } from "./job.ts";
import type { Run } from "./run.ts";

const COMMAND_MS = 2500;

/** How far the run had come, which shows that the kills land where they can do harm. */
export type Landing = "before any change" | "inside a call" | "between calls" | "after the last change";

function checkAudit(lyra: Lyra, conversation: string | undefined, changes: number): Landing {
  const verification = lyra.audit.verify();
  assert(verification.ok, `The audit log does not verify: ${JSON.stringify(verification)}`);
  const rows = [...lyra.audit.rows()].filter(
    (row) => row.conversation === conversation && row.tool !== "undo" && !row.parent,
  );
  const begun = rows.filter(({ phase }) => phase === "intent").map(({ tool }) => tool);
  const ended = rows.filter(({ phase }) => phase === "outcome");
  const made = CALLS.slice(0, changes).map(([tool]) => tool);
  assert.deepEqual(begun.slice(0, changes), made, "The audit log lacks a change.");
  assert(ended.length <= changes && ended.every(({ ok }) => ok), "The audit log has an outcome that did not happen.");
  if (begun.length > ended.length) return "inside a call";
  if (changes === 0) return "before any change";
  return changes < CALLS.length ? "between calls" : "after the last change";
}

/** Takes back a call of many steps that had begun and not ended, with one undo. */
async function undoHalfDone(lyra: Lyra, conversation: string | undefined): Promise<void> {
  const last = [...lyra.audit.rows()].findLast((row) => row.conversation === conversation && !row.parent);
  if (last?.phase !== "intent" || !MANY_STEPS.includes(last.tool)) return;
  // A command outlives the Lyra that started it.
  if (last.tool === "run_command") await sleep(COMMAND_MS);
  const { ok, error_code, error } = await lyra.undo({ call: last.call }, { approveUpTo: "changes" });
  assert(ok || error_code === "not_found", `Undo failed: ${error}`);
}

async function checkResume(sandbox: Sandbox, run: Run, conversation: string, changes: number): Promise<void> {
  const model = await scriptedModel([[["write_file", { path: "resumed.txt", content: "Yes\n" }]]]);
  // A run that had not begun, or had its last reply, has nothing to go on with by itself.
  const prompt = run.requests === 0 || run.requests > CALLS.length ? ["Go on"] : [];
  const args = [LYRA_BIN, "run", "--yes", "--workspace", run.workspace, "--resume", conversation, ...prompt];
  await finish(sandbox.start(args, model.env)).finally(model.close);
  const messages: { role: string; content: string; tool_calls?: unknown[] }[] = model.requests[0].messages;
  const calls = messages.flatMap(({ tool_calls = [] }) => tool_calls).length;
  assert(run.requests === 0 || messages[1]?.content.includes(run.name), "The conversation lost its prompt.");
  assert(calls >= changes, "The conversation lost a call that made a change.");
  assert.equal(messages.filter(({ role }) => role === "tool").length, calls, "A call has no result.");
  const { files, temporary } = filesIn(run.workspace);
  assert(isDeepStrictEqual(files, { ...STATES[changes], "resumed.txt": "Yes\n" }), "Resuming changed other files.");
  assert.equal(temporary, 0, "A temporary file outlived the next write to its folder.");
}

async function checkUndo(lyra: Lyra, run: Run, conversation: string): Promise<void> {
  for (;;) {
    const { ok, error_code, error } = await lyra.undo({ conversation, turn: true }, { approveUpTo: "changes" });
    if (error_code === "not_found") break;
    assert(ok, `Undo failed: ${error}`);
  }
  assert(isDeepStrictEqual(filesIn(run.workspace).files, STATES[0]), "Undo did not bring back the first files.");
}

/** Throws unless the files are whole, the audit log is true, the conversation resumes and all of it can be undone. */
export async function checkAftermath(sandbox: Sandbox, run: Run): Promise<Landing> {
  const lyra = openLyra({ env: sandbox.env, workspace: run.workspace });
  try {
    const conversation = lyra.history.list().find(({ title }) => title === run.name)?.id;
    assert(conversation || run.requests === 0, "The conversation was not stored.");
    await undoHalfDone(lyra, conversation);
    const { files } = filesIn(run.workspace);
    const changes = STATES.findIndex((state) => isDeepStrictEqual(state, files));
    const strange = Object.keys(files).filter((name) => STATES.every((state) => state[name] !== files[name]));
    const failed = [...lyra.audit.rows()].flatMap(({ error }) => error ?? []);
    assert(changes >= 0, `The files are as after no call. ${[...strange, ...failed].join(", ")}`);
    const landing = checkAudit(lyra, conversation, changes);
    if (conversation) {
      await checkResume(sandbox, run, conversation, changes);
      await checkUndo(lyra, run, conversation);
    }
    return landing;
  } finally {
    await lyra.close();
  }
}
