import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, test, vi } from "vitest";
import { type Reply, scriptedModel } from "../../../../test/scripted-model.ts";
import { collect, outcomes, phone } from "../../test/phone.ts";

const write: Reply = [["write_file", { path: "a", content: "1" }]];
const question: Reply = [["ask_user", { question: "Which?" }]];

/** Runs `start` in a process that sends "meanwhile" when a call is made, and is killed once that call waits. */
async function killed(reply: Reply) {
  const p = phone();
  const model = await scriptedModel([reply]);
  const lyra = p.open(model.env);
  async function runUntil(start: string, unread: number, conversation?: string) {
    const script = `
      import { openLyra } from ${JSON.stringify(new URL("../index.ts", import.meta.url).href)};
      const conversation = ${JSON.stringify(conversation)};
      const session = openLyra().session({ conversation, queue: true, ask: () => new Promise(() => {}) });
      for await (const { type } of session.run("${start}")) if (type === "tool_call") session.send("meanwhile");`;
    const child = spawn(process.execPath, ["--conditions=lyra-source", "--input-type=module", "-e", script], {
      env: { ...p.env, ...model.env },
      stdio: "inherit",
    });
    const waits = () => lyra.approvals.list()[0]?.request.conversation ?? lyra.questions.list()[0]?.conversation;
    const ready = () => lyra.history.unread(waits() ?? "none").length === unread && waits();
    const id = await vi.waitUntil(() => waits() && ready(), { timeout: 60_000 }).finally(() => child.kill("SIGKILL"));
    await once(child, "exit");
    return id;
  }
  const conversation = await runUntil("go", 1);
  return { lyra, conversation, runUntil, sent: () => JSON.stringify(model.requests.at(-1).messages.slice(1)) };
}

test("messages sent while a request waits outlive two kills, and join once, in order", async () => {
  const { lyra, conversation, runUntil, sent } = await killed(write);
  await runUntil("later", 3, conversation);
  const session = lyra.session({ conversation, approve: () => true });
  expect(session.interrupted()).toBe(true);
  expect(outcomes(await collect(session.resume()))).toEqual(["ok"]);
  expect(sent().match(/meanwhile|later/g)).toEqual(["meanwhile", "later", "meanwhile"]);
  expect([lyra.history.unread(conversation), session.interrupted()]).toEqual([[], false]);
});

test("a question is asked again after a kill", async () => {
  const { lyra, conversation, sent } = await killed(question);
  await collect(lyra.session({ conversation, ask: async ({ question }) => `${question} Blue` }).resume());
  expect([sent(), lyra.questions.list()]).toEqual([expect.stringMatching(/Which\? Blue.*meanwhile/), []]);
});

test("an answer given after the kill is taken up, and a second one is refused", async () => {
  const { lyra, conversation, sent } = await killed(question);
  const [{ id }] = lyra.questions.list();
  lyra.questions.answer(id, "Green");
  expect(() => lyra.questions.answer(id, "Red")).toThrow(/no longer waiting/);
  await collect(lyra.session({ conversation }).resume());
  expect(sent()).toContain("answer: Green");
});

test("a stop and a failure are stored with their place, and a branch keeps them", async () => {
  const p = phone();
  const stop = new AbortController();
  const model = await scriptedModel([
    () => stop.abort(),
    (response) => void response.writeHead(400).end('{"error":{"message":"out of marzipan"}}'),
  ]);
  const session = p.open(model.env).session();
  await collect(session.run("one", { signal: stop.signal }));
  for (const prompt of ["two", "three"]) await collect(session.run(prompt));
  const later = p.open();
  const endings = {
    0: { reason: "cancelled" },
    1: expect.objectContaining({ reason: "failed", code: "model_failed" }),
  };
  expect(later.history.endings(session.id)).toEqual(endings);
  expect(later.transcript(session.id)).toMatch(/Stopped.*out of marzipan/s);
  expect(later.history.endings((await later.rewind(session.id)).conversation)).toEqual(endings);
});

test("a memory that is saved or deleted during a run is followed by its next request", async () => {
  const p = phone();
  const save = (content: string) => lyra.call("save_memory", { content }, { approveUpTo: "changes" });
  const clock: Reply = [["get_current_time", {}]];
  const model = await scriptedModel([
    async () => (await save("likes tea"), clock),
    () => (lyra.memories.delete(lyra.memories.list().find(({ content }) => /nuts/.test(content)).id), clock),
  ]);
  const lyra = p.open(model.env);
  await save("fears nuts");
  await collect(lyra.session().run("hi"));
  const prompts = model.requests.map(({ messages }) => messages[0].content.match(/fears nuts|likes tea/g));
  expect(prompts).toEqual([["fears nuts"], ["fears nuts", "likes tea"], ["likes tea"]]);
});

test.each([
  ['"the same"', "ok"],
  ["String(Date.now())", "conflict"],
])("a yes to a script that writes %s is %s after a kill", async (content, outcome) => {
  const code = `await tools.write_file({ path: "a", content: ${content} });`;
  const { lyra, conversation } = await killed([["run_script", { code }]]);
  await lyra.approvals.answer(lyra.approvals.list()[0].id, { approved: true });
  expect(outcomes(await collect(lyra.session({ conversation }).resume()))).toEqual([outcome]);
});
