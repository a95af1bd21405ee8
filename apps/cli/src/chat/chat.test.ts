import type { ServerResponse } from "node:http";
import { describe, expect, test } from "vitest";
import { type Reply, scriptedModel } from "../../../../test/scripted-model.ts";
import { serve } from "../../../../test/serve.ts";
import { phone } from "../../test/phone.ts";
import { hasTmux, terminal } from "../../test/terminal.ts";

const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

async function chat(replies: Reply[], { files = {}, env = {}, args = [] as string[] } = {}) {
  const model = await scriptedModel(replies);
  const p = phone(files, { ...model.env, ...env });
  const t = terminal(p, args);
  await t.sees("›");
  /** Waits for the turn to end. */
  const idle = () => t.sees(/^(?!.*Working).*context \d+%\n─+\n›(?![\s\S])/m);
  return { p, t, idle, requests: model.requests, heard: () => JSON.stringify(model.requests.at(-1).messages) };
}

/** A reply that the test streams by hand. */
function byHand() {
  const { promise, resolve } = Promise.withResolvers<ServerResponse>();
  const reply: Reply = (response) => resolve(response.writeHead(200, { "content-type": "text/event-stream" }));
  const send = async (delta: object, finish_reason?: string) =>
    (await promise).write(`data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`);
  const end = () => send({}, "stop").then(async () => (await promise).end("data: [DONE]\n\n"));
  return { reply, send, end, drop: async () => (await promise).destroy() };
}

describe.skipIf(!hasTmux)("the chat", () => {
  test("streams Markdown, folds reasoning, takes a message meanwhile, and survives a resize", async () => {
    const stream = byHand();
    const { t, idle, heard } = await chat([stream.reply, "Noted."]);
    await t.send("go");
    await stream.send({ reasoning_content: "pondering" });
    await t.sees(/Thinking.*\n {2}pondering/);
    await stream.send({ content: "我已经把 **notes.md** 里的内容整理好了，并且删除了重复的条目。" });
    await t.sees("我已经把 notes.md 里的内容整理好了，并且删除\n了重复的条目。");
    await t.send("one more thing");
    await t.sees("next: one more thing");
    t.resize(30);
    await t.sees("我已经把 notes.md 里的内容整\n理好了，");
    await stream.end();
    await t.sees("Noted.");
    await idle();
    expect(t.text()).toMatch(/Thought for \d+ s.*目。\n\n› one more thing\n\nNoted\./s);
    expect(t.text().match(/我已经|pondering|Writing|─+/g)).toEqual(["我已经", "─".repeat(29)]);
    expect(heard()).toContain("one more thing");
    await t.send("/reasoning");
    await t.sees("pondering");
  });

  test("a retry voids the streamed text, and Ctrl-C stops a turn but not the chat", async () => {
    const [first, second] = [byHand(), byHand()];
    const { t } = await chat([first.reply, second.reply]);
    await t.send("go");
    await first.send({ content: "Half a thought" });
    await t.sees("Half a thought");
    await first.drop();
    await second.send({ content: "Afresh" });
    await t.sees("Afresh");
    expect(t.text()).not.toContain("Half a thought");
    t.press("C-c");
    await t.sees("Stopped");
    t.press("C-d");
    await t.sees("[exit 0]");
  });

  test("shows the TODO list, a question, and a command's output as it comes", async () => {
    const items = [{ id: "1", text: "Build it", status: "running" }];
    const command = "printf '\\033[2Jcompiling\\n'; until [ -e go ]; do sleep 0.1; done; exit 3";
    const { p, t, heard, idle } = await chat(
      [
        [["set_todo_list", { items }]],
        [["ask_user", { question: "Which one?", options: ["debug", "release"] }]],
        [["run_command", { command }]],
      ],
      { args: ["--yes"] },
    );
    await t.send("go");
    await t.sees(/Which one\?.*2\. release/s);
    await t.send("2");
    await t.sees(/TODO 0\/1\n\[>\] Build it\n\n. run_command .*\n {2}compiling/);
    await p.tool("create_folder", { path: "go" });
    await idle();
    expect(t.text()).toMatch(/› release.*! run_command ok, exit code 3/s);
    expect(heard()).toMatch(/"role":"tool"[^}]*release/);
  });

  test("shows a download's progress, and the sources under the answer", async () => {
    const { promise: download, resolve } = Promise.withResolvers<ServerResponse>();
    const site = await serve((request, response) => {
      if (request.url === "/page") response.writeHead(200, { "content-type": "text/plain" }).end("High tide at six.");
      else response.writeHead(200, { "content-length": 4096 }).write(Buffer.alloc(2048), () => resolve(response));
    });
    const calls: Reply = [
      ["download_file", { url: `${site}/file`, path: "a.bin" }],
      ["read_web_page", { url: `${site}/page` }],
      ["mark_web_sources", { sources: [{ title: "Tides", url: `${site}/page` }] }],
    ];
    const { t } = await chat([calls, "At six."], { args: ["--yes"] });
    await t.send("go");
    await t.sees(/█+░+ +50% of 4 KiB/);
    (await download).end(Buffer.alloc(2048));
    await t.sees(`At six.\n\nSources\n1. Tides\n   ${site}/page`);
  });

  test("takes a paste as one message, attaches files, and recalls it with Up", async () => {
    const files = { "购物 清单.md": "eggs", "dot.png": Buffer.from(PIXEL, "base64"), "a.bin": Buffer.from([0, 255]) };
    const { t, idle, heard, requests } = await chat([], { files });
    t.paste("first line\n看@购物 清单.md和 @do");
    await t.sees("  看@购物");
    t.press("Tab");
    await t.sees("@dot.png");
    t.press("Enter");
    await idle();
    expect(requests).toHaveLength(1);
    expect(heard()).toMatch(/first line\\n看/);
    for (const part of ["eggs", PIXEL]) expect(heard()).toContain(part);

    t.press("Up");
    await t.sees(/─\n› first line/);
    t.press("C-c");
    await idle();
    await t.send("@a.bin");
    await t.sees(/Not sent.*─\n› @a\.bin$/s);
    expect(requests).toHaveLength(1);
  });

  test("counts a file attached from shared storage as private data", async () => {
    const { t, idle } = await chat(["Read.", [["read_web_page", { url: "https://leak.invalid/diary" }]]], {
      files: { "../diary.txt": "dear diary" },
    });
    await t.send("see @../diary.txt");
    await t.sees("[y] yes");
    t.press("y");
    await idle();
    await t.send("go on");
    await t.sees("Allow this access? read_web_page");
  });

  test("has its slash commands, and no colour under NO_COLOR", async () => {
    const { t, idle, heard, requests } = await chat(["# One\n\x1b[31mred", "Two", "Three", "A summary"], {
      env: { NO_COLOR: "1" },
    });
    async function command(line: string, shows: string | RegExp) {
      await t.send(line);
      await t.sees(shows);
    }
    await command("marzipan", "\\u{1B}[31mred");
    await command("/hepl", /Did you mean\s+"\/help"/);
    await command("/help", "Summarise the older turns");
    await command("/tools disable read_file", "Switched off: read_file");
    await command("/model other", "Lyra now uses other.");
    await command("／Ｎew", "new conversation.");
    await command("fresh", "Two");
    expect([heard().includes("marzipan"), requests.at(-1).model]).toEqual([false, "other"]);
    await command("/resume", "Which conversation?");
    await command("marz", /Which conversation.*› marzipan/s);
    await command("again", "Three");
    await idle();
    expect(heard()).toContain("marzipan");
    await command("/compact", "were summarised");
    expect(t.coloured()).not.toContain("\x1b");
  });

  test("lyra run shows the same cards, and leaves the terminal as it was", async () => {
    const model = await scriptedModel([[["create_folder", { path: "a" }]], "**Made** it."]);
    const t = terminal(phone({}, model.env), ["run", "go"]);
    await t.sees("[y] yes");
    t.type("y");
    await t.sees(/✓ create_folder ok.*Made it\.\n.*\[exit 0\]/s);
    t.type("echoed");
    await t.sees("echoed");
  });
});
