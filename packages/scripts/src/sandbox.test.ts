import { expect, onTestFinished, test, vi } from "vitest";
import { runInSandbox } from "./sandbox.ts";

const echo = async (tool, args) =>
  tool === "echo"
    ? { ok: true, content: JSON.parse(args), error: "" }
    : { ok: false, content: "", error: "It is not there.", error_code: "not_found" };
const run = async (code, more = {}) =>
  JSON.parse(await runInSandbox({ code, signal: new AbortController().signal, call: echo, ...more }));

test("a script has its input and tools, and nothing of the machine", async () => {
  const code = `const all = await Promise.all(Array.from({ length: 50 }, (_, n) => tools.echo({ n, text: input.text })));
    return [all[49], typeof process, typeof require, typeof fetch, await import("node:fs").catch(() => "refused"), new Map([["a", 1n]])];`;
  const text = "a\0b 漢 😀";
  const nothing = Array(3).fill("undefined");
  expect(await run(code, { input: { text } })).toEqual([{ n: 49, text }, ...nothing, "refused", { a: "1" }]);
});

test("calls are answered in the order in which they were made, and a long list arrives whole", async () => {
  const second = Promise.withResolvers();
  const rows = Array.from({ length: 4500 }, (_, at) => ({ at }));
  async function call(tool) {
    if (tool === "first") await second.promise;
    else setImmediate(second.resolve);
    return { ok: true, content: { rows: tool === "first" ? rows : [], tool } };
  }
  const code = `const all = [];
    await Promise.all([tools.first(), tools.second()].map(async (made) => all.push(await made)));
    return all;`;
  expect(await run(code, { call })).toEqual([
    { rows, tool: "first" },
    { rows: [], tool: "second" },
  ]);
});

test("a date reaches a tool as local text, unless it may be meant as a day in UTC", async () => {
  vi.stubEnv("TZ", "Asia/Shanghai");
  onTestFinished(() => void vi.unstubAllEnvs());
  const dates = "[new Date(2026, 2, 8), new Date(2026, 2, 8, 9, 30), new Date(2026, 2, 8, 0, 0, 5)]";
  expect(await run(`return tools.echo(${dates})`)).toEqual(["2026-03-08", "2026-03-08 09:30", "2026-03-08 00:00:05"]);
  await expect(run('await tools.echo({ day: new Date("2026-03-08") })')).rejects.toThrow('"day" as local text');
});

test("numbers, dates and sorting follow the locale, as they do in Node", async () => {
  const code = `const date = new Date(2026, 2, 8, 15, 4);
    return [
      (1234567.891).toLocaleString(), (0).toLocaleString("en", { minimumFractionDigits: 2 }), NaN.toLocaleString("en"),
      new Intl.NumberFormat("de", { style: "currency", currency: "EUR" }).format(1234.5),
      date.toISOString(), date.toLocaleDateString("zh-CN", { dateStyle: "long" }), Intl.DateTimeFormat("en", { month: "long" }).format(date),
      ["f10", "é", "f2", "Z"].sort((a, b) => a.localeCompare(b, "en", { numeric: true })), (1.005).toFixed(2), 0.1 + 0.2,
    ];`;
  expect(await run(code)).toEqual(new Function(code)());
});

test.each([
  ["\n\nnull.x;", "failed", /line 3.*TypeError/],
  ["1;\nconst = 2;", "bad_arguments", /line 2.*SyntaxError/],
  ["1;\nawait tools.gone({});", "not_found", /line 2.*tools\.gone: It is not there/],
  ["[1].forEach(async () => {\nawait tools.gone({}); }); return 1;", "not_found", /line 2/],
  ["await tools.echo({ sum: 1 + undefined });", "failed", /NaN at "sum"/],
  ["await tools.echo({ text: tools.echo({}) });", "failed", /Put await/],
  ["await new Promise(() => {});", "failed", /nothing can settle/],
  ["const f = () => f(); f();", "failed", /stack/i],
  ['require("fs");', "failed", /only standard JavaScript/],
  ['\nawait tools.echo({ text: "x".repeat(24e6) });', "too_large", /line 2.*tools\.echo: Its arguments are over/],
  ['await tools.echo({ text: "中".repeat(8e6) });', "too_large", /over 8000000 characters/],
  [
    'const text = "中".repeat(6e6); await Promise.all([1, 2, 3].map(() => tools.echo({ text })));',
    "too_large",
    /Await each/,
  ],
  ["const all = []; for (;;) all.push(new ArrayBuffer(5e7));", "too_large", /memory/],
])("%j fails with its cause", async (code, errorCode, message) => {
  await expect(run(code)).rejects.toMatchObject({ code: errorCode, message: expect.stringMatching(message) });
});

test("long text leaves a script one call at a time, and of a long value only the start", async () => {
  const order: string[] = [];
  async function call() {
    order.push("call");
    await new Promise((resolve) => setTimeout(resolve, 100));
    order.push("answer");
    return { ok: true, content: "" };
  }
  const code = 'const text = "x".repeat(1.1e6); tools.a({ text }); tools.b({ text }); return text;';
  const value = await runInSandbox({ code, signal: new AbortController().signal, call });
  expect([order, value.length]).toEqual([["call", "answer", "call", "answer"], 1e6]);
});

test("a failure that the script handles later is no failure", async () => {
  expect(
    await run("const p = tools.gone(); await tools.echo(); await tools.echo(); return p.catch((e) => e.code);"),
  ).toBe("not_found");
});

test("a stop ends an endless loop", async () => {
  const stop = new AbortController();
  const print = () => stop.abort(new Error("stopped"));
  await expect(run('console.log("in"); for (;;);', { signal: stop.signal, print })).rejects.toThrow("stopped");
});
