import { execFile } from "node:child_process";
import path from "node:path";
import { json } from "node:stream/consumers";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { scratch } from "../test/scratch.ts";
import { serve } from "../test/serve.ts";

test("a provider of one's own is retried, and its calls are run", async () => {
  let requests = 0;
  const BASE_URL = await serve(async (request, response) => {
    const last = ((await json(request)) as any).messages.at(-1);
    if (++requests === 1) return void response.writeHead(503).end("Loading");
    const message =
      last.role === "tool"
        ? { content: `It says ${/rope/.exec(last.content)}.` }
        : { content: "", tool_calls: [{ function: { name: "read_file", arguments: { path: "a.md" } } }] };
    response.end(JSON.stringify({ message }));
  });
  const { stdout } = await promisify(execFile)(process.execPath, [path.join(import.meta.dirname, "own-provider.ts")], {
    cwd: scratch({ "notes/a.md": "rope\n" }),
    env: { BASE_URL, MODEL: "m" },
  });
  expect([stdout, requests]).toEqual(["It says rope.", 3]);
});
