import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { hasEnded, phone, until, WAITS } from "../test/server.ts";

const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const WRITE = { path: "a.txt", content: "hello\n" };

test("a change in shared storage is named as it is for a model, with no real path", async () => {
  const { result } = await phone().connect("stdio", ["--yes"]);
  const { file_changes } = await result("global_write_file", { path: "Download/a.txt", content: "a" });
  expect(file_changes).toEqual([expect.objectContaining({ path: "Download/a.txt", action: "created" })]);
  expect(file_changes[0]).not.toHaveProperty("real");
});

describe.each(["stdio", "http", "stdio 2026", "http 2026"])("over %s", (over) => {
  test("gives the result as structured content and as text, and a picture once", async () => {
    const { call } = await phone({ "a.txt": "needle", "a.png": Buffer.from(PIXEL, "base64") }).connect(over);
    const read = await call("read_file", { path: "a.txt" });
    expect(read).toMatchObject({ isError: false, structuredContent: { ok: true, content: "needle" } });
    expect(JSON.parse(read.content[0].text)).toEqual(read.structuredContent);
    expect(await call("read_file")).toMatchObject({
      isError: true,
      structuredContent: { error_code: "bad_arguments" },
    });
    const picture = await call("view_image", { path: "a.png" });
    expect(picture.content[1]).toEqual({ type: "image", mimeType: "image/png", data: PIXEL });
    expect(JSON.stringify(picture).split(PIXEL)).toHaveLength(2);
  });

  test("asks about a script's read, and then once about all that it came to", async () => {
    const p = phone({ "../Download/a.txt": "walrus" });
    const asked: string[] = [];
    const { result } = await p.connect(over, [], (message) => (asked.push(message) ? "accept" : "decline"));
    const code = `const content = await tools.global_read_file({ path: "Download/a.txt" });
      for (const path of ["b.txt", "c.txt"]) await tools.write_file({ path, content });`;
    expect((await result("run_script", { code })).error).toBe("");
    expect(asked).toEqual([expect.stringContaining("Until this script"), expect.stringContaining("Create 2 files")]);
    expect(p.has("c.txt")).toBe(true);
  });

  test("asks the client's user, for whom only accepting is a yes", async () => {
    const p = phone();
    const actions = ["decline", "cancel", "accept"] as const;
    const asked: string[] = [];
    const { result } = await p.connect(over, [], (message) => actions[asked.push(message) - 1]!);
    expect((await result("write_file", WRITE)).error_code).toBe("rejected");
    expect((await result("write_file", WRITE)).error_code).toBe("rejected");
    expect(p.has("a.txt")).toBe(false);
    expect((await result("write_file", WRITE)).ok).toBe(true);
    expect(asked[0]).toMatch(/a\.txt.*Risk: changes.*\+hello/s);
  });

  test("with --ask-on-phone, only the owner's answer counts", async () => {
    const p = phone();
    const news: unknown[] = [];
    const { result } = await p.connect(over, ["--ask-on-phone"], () => "accept");
    for (const approved of [false, true]) {
      const outcome = result("write_file", WRITE, { onprogress: ({ message }) => news.push(message) });
      const waiting = await until(() => p.owner.approvals.list()[0]);
      expect(waiting).toMatchObject({ source: "mcp", request: { tool: "write_file", grants: [] } });
      await p.owner.approvals.answer(waiting.id, { approved });
      expect([(await outcome).ok, p.has("a.txt")]).toEqual([approved, approved]);
    }
    expect(news).toContain("Waiting for the user's approval");
    expect(await p.owner.audit.search({ file: "a.txt" })).toMatchObject([{ from: "mcp", client: "test" }]);
  });

  test("reports rising progress, and a cancel ends the command", async () => {
    const p = phone();
    const { call, result } = await p.connect(over, ["--yes"]);
    const cancel = new AbortController();
    const news: { progress: number; message?: string }[] = [];
    const command = `for i in 1 2 3; do echo step $i; sleep 0.3; done; ${WAITS.command}`;
    const running = call("run_command", { command }, { signal: cancel.signal, onprogress: (n) => news.push(n) });
    await until(() => p.has("pid") && news.some(({ message }) => message?.includes("step 3")));
    cancel.abort();
    await expect(running).rejects.toThrow();
    await until(() => hasEnded(p.at("pid")));
    const values = news.map(({ progress }) => progress);
    expect(values).toEqual([...new Set(values)].sort((a, b) => a - b));
    expect((await result("get_current_time")).ok).toBe(true);
  });

  test("announces a switch that another process flips", async () => {
    const p = phone({ "a.txt": "" });
    const { client, names, result } = await p.connect(over);
    let notices = 0;
    client.setNotificationHandler("notifications/tools/list_changed", () => void notices++);
    if (over.endsWith("2026")) await client.listen({ toolsListChanged: true });
    expect(await names()).toContain("read_file");
    await p.owner.tools.set("read_file", false);
    await until(() => notices === 1);
    expect(await names()).not.toContain("read_file");
    expect((await result("read_file", { path: "a.txt" })).error_code).toBe("disabled");
  });
});

test("a client that cannot ask is told both ways on, and a standing rule does not serve it", async () => {
  const p = phone();
  await p.owner.call(
    "write_file",
    { path: "b.txt", content: "" },
    { approve: () => ({ approved: true, remember: "always" }) },
  );
  expect(p.owner.rules.list()).toHaveLength(1);
  const { result } = await p.connect("stdio");
  expect((await result("write_file", WRITE)).error).toMatch(/--approve changes.*--ask-on-phone/);
});

test("--approve covers its risk and no more", async () => {
  const { result } = await phone().connect("stdio", ["--approve", "sensitive"]);
  expect((await result("run_command", { command: "pwd" })).ok).toBe(true);
  expect((await result("write_file", WRITE)).error_code).toBe("rejected");
});

test("a long preview says that it is cut, and the question is withdrawn when the owner answers first", async () => {
  const p = phone();
  let asked: { message: string; signal: AbortSignal } | undefined;
  const { result } = await p.connect("stdio", [], (message, signal) => {
    asked = { message, signal };
    return new Promise(() => {});
  });
  const outcome = result("run_command", { command: `echo ${"x".repeat(25_000)} > long.txt` });
  expect((await until(() => asked)).message).toMatch(/Cut: 20000 of \d+ characters/);
  expect(asked!.message).toContain(p.owner.approvals.list()[0]!.request.preview!.note);
  await p.owner.approvals.answer(p.owner.approvals.list()[0]!.id, { approved: false, reason: "too long" });
  expect((await outcome).error).toContain("too long");
  await until(() => asked?.signal.aborted);
});

test("a client that fails to ask has not approved", async () => {
  const { result } = await phone().connect("stdio", [], () => Promise.reject(new Error("no window")));
  expect((await result("write_file", WRITE)).error).toMatch(/no window.*--approve/);
});

test("--workspace beats the variable", async () => {
  const p = phone({ "inner/a.txt": "inner" });
  const { result, client } = await p.connect("stdio", ["--workspace", p.at("inner")]);
  expect((await result("read_file", { path: "a.txt" })).content).toBe("inner");
  expect(client.getInstructions()).toContain(fs.realpathSync(p.at("inner")));
});
