import { describe, expect, onTestFinished, test, vi } from "vitest";
import { collect, converse, frames, refuses, type Script, saysIn, standIn } from "../../test/stand-in.ts";
import { createAgent, createModel } from "../index.ts";

const SSE = { "content-type": "text/event-stream" };

describe.each(["openai-chat", "openai-responses", "anthropic", "gemini"] as const)("%s", (api) => {
  const hello = saysIn(api, "Hello.");
  const stall: Script = (response) => void response.writeHead(200, SSE).write(": waiting\n\n");

  test("asks a function for the key each time, sends extra headers, and masks both in errors", async () => {
    let count = 0;
    const options = { api, apiKey: async () => `short-lived-${++count}`, headers: { "X-Gate": "Bearer gate-secret" } };
    const run = await converse([refuses(503, "Busy"), refuses(401, "Bad short-lived-2, gate-secret")], {}, options);
    expect(run.requests.map(({ headers }) => /short-lived-\d/.exec(JSON.stringify(headers))?.[0])).toEqual([
      "short-lived-1",
      "short-lived-2",
    ]);
    expect(run.requests[0]?.headers["x-gate"]).toBe("Bearer gate-secret");
    expect(run.error).toContain("Bad [key], [key]");
  });

  test("takes no key, header or address from the environment, and keeps the base URL's query", async () => {
    onTestFinished(() => void vi.unstubAllEnvs());
    for (const name of ["API_KEY", "AUTH_TOKEN", "ORG_ID", "BASE_URL", "CUSTOM_HEADERS"]) {
      for (const maker of ["OPENAI", "ANTHROPIC"]) vi.stubEnv(`${maker}_${name}`, "x-private: private");
    }
    const { endpoint, requests } = await standIn([hello], { api });
    const model = createModel({ api, model: "m", baseUrl: `${endpoint.baseUrl}?api-version=1` });
    expect((await collect(createAgent({ model }).run("go"))).text).toBe("Hello.");
    expect(JSON.stringify(requests[0]?.headers)).not.toMatch(/private|unused|authorization|key/);
    expect(requests[0]?.url).toMatch(/^\/v1.*[a-z]\?api-version=1/);
  });

  test.each([false, true])("tries a silent or broken stream again (own fetch: %s)", async (own) => {
    const fetch = vi.fn(globalThis.fetch);
    const reset: Script = (response) => void response.writeHead(200, SSE).write(":\n\n", () => response.destroy());
    const run = await converse([stall, reset, hello], {}, { api, idleTimeoutMs: 2500, fetch: own ? fetch : undefined });
    expect(run.of("retry").map(({ message }) => message)).toEqual([
      expect.stringContaining("sent nothing"),
      expect.stringContaining("ended before the reply did"),
    ]);
    expect([run.text, fetch.mock.calls.length]).toEqual(["Hello.", own ? 3 : 0]);
  });

  test.each([undefined, globalThis.fetch])("a cancel closes the request", async (fetch) => {
    const stop = new AbortController();
    const closed = Promise.withResolvers();
    const hang: Script = (response) => {
      response
        .on("close", closed.resolve)
        .writeHead(200, SSE)
        .write(":\n\n", () => stop.abort());
    };
    const { model } = await standIn([hang], { api, fetch });
    expect((await collect(createAgent({ model }).run("go", { signal: stop.signal }))).done.reason).toBe("cancelled");
    await closed.promise;
  });

  test("a stream that is left open after its last event is whole", async () => {
    const open: Script = (response) => void response.writeHead(200, SSE).write(frames([...hello, "[DONE]"]));
    expect(await converse([open], {}, { api })).toMatchObject({ text: "Hello.", done: { reason: "finished" } });
  });

  test("sends the temperature", async () => {
    const { body } = (await converse([hello], {}, { api, temperature: 0 })).requests[0] ?? {};
    expect((body.generationConfig ?? body).temperature).toBe(0);
  });
});

test("a header that cannot be one is refused without being quoted", () => {
  const make = () => createModel({ api: "gemini", model: "m", headers: { "x-a": "one\r\nx-b: two" } });
  expect(make).toThrow(/^A header needs/);
});
