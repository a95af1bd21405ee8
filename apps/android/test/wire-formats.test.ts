// A whole job in the page, with a stand-in that speaks each format.
import path from "node:path";
import { describe, expect, test } from "vitest";
import { calls, chunk, KEY, saysIn, standIn } from "../../../packages/agent-core/test/stand-in.ts";
import { openCore } from "../../../packages/runtime/src/kernel/core.ts";
import { freePort } from "../../../test/serve.ts";
import { phone } from "../../cli/test/phone.ts";
import { goTo, see, send, serveOn, sharedBrowser, tap } from "./app.ts";
import { inspectBoth } from "./inspect.ts";
import { NOTES } from "./replies.ts";

const { missing, open } = sharedBrowser();
const [name, args] = ["edit_file", { path: "notes.txt", old_content: "eggs", new_content: "bread" }];
const block = (index: number, content_block: object, delta: object) => [
  { type: "content_block_start", index, content_block },
  { type: "content_block_delta", index, delta },
];

/** Each thinks, calls the tool, and reports 900 tokens in, of which 450 cached, and 20 out. */
const FORMATS = {
  "openai-chat": {
    result: '"role":"tool"',
    events: [
      chunk({ reasoning_content: "Pondering" }),
      ...calls([name, args]),
      {
        choices: [],
        usage: { prompt_tokens: 900, completion_tokens: 20, prompt_tokens_details: { cached_tokens: 450 } },
      },
    ],
  },
  "openai-responses": {
    result: "function_call_output",
    events: [
      { type: "response.reasoning_summary_text.delta", delta: "Pondering" },
      {
        type: "response.output_item.done",
        output_index: 0,
        item: { type: "function_call", call_id: "c1", name, arguments: JSON.stringify(args) },
      },
      {
        type: "response.completed",
        response: { usage: { input_tokens: 900, output_tokens: 20, input_tokens_details: { cached_tokens: 450 } } },
      },
    ],
  },
  anthropic: {
    result: "tool_result",
    events: [
      { type: "message_start", message: { content: [], usage: { input_tokens: 450, cache_read_input_tokens: 450 } } },
      ...block(
        0,
        { type: "thinking", thinking: "", signature: "s" },
        { type: "thinking_delta", thinking: "Pondering" },
      ),
      ...block(
        1,
        { type: "tool_use", id: "t1", name },
        { type: "input_json_delta", partial_json: JSON.stringify(args) },
      ),
      { type: "message_delta", delta: { stop_reason: "tool_use" }, usage: { output_tokens: 20 } },
    ],
  },
  gemini: {
    result: "functionResponse",
    events: [
      {
        candidates: [{ content: { parts: [{ text: "Pondering", thought: true }, { functionCall: { name, args } }] } }],
      },
      {
        candidates: [{ finishReason: "STOP" }],
        usageMetadata: { promptTokenCount: 900, cachedContentTokenCount: 450, candidatesTokenCount: 20 },
      },
    ],
  },
};

/** How each carries a picture. In base64, every JPEG starts with `/9j/`. */
const PICTURES = {
  "openai-chat": '{"type":"image_url","image_url":{"url":"data:image/jpeg;base64,/9j/',
  "openai-responses": /"type":"input_image",[^}]*"image_url":"data:image\/jpeg;base64,\/9j\//,
  anthropic: '{"type":"image","source":{"type":"base64","media_type":"image/jpeg","data":"/9j/',
  gemini: '{"inlineData":{"mimeType":"image/jpeg","data":"/9j/',
};

describe.skipIf(missing)("through the app", { timeout: 180_000 }, () => {
  test.for(Object.keys(FORMATS) as (keyof typeof FORMATS)[])(
    "%s: a photo, reasoning, a call and its usage",
    async (api) => {
      const { events, result } = FORMATS[api];
      const { endpoint, requests } = await standIn([events, saysIn(api, "Swapped.")], { api });
      const device = phone(NOTES, {
        LYRA_API: api,
        LYRA_BASE_URL: endpoint.baseUrl,
        LYRA_MODEL: "own",
        LYRA_API_KEY: KEY,
      });
      const page = await open((await serveOn(device, await freePort(), { url: endpoint.baseUrl })).url);
      await page.locator("input[type=file]").setInputFiles(path.join(import.meta.dirname, "../web/public/icon.png"));
      await send(page, "Swap the eggs");
      await tap(page, "Approve");
      await see(page, "Swapped.");
      expect(device.text("notes.txt")).toBe("milk\nbread\n");
      const { body, headers } = requests.at(-1) ?? {};
      for (const part of [KEY, result]) expect(JSON.stringify([headers, body])).toContain(part);
      expect(JSON.stringify(body)).toMatch(PICTURES[api]);
      await page.getByText("Reasoning").click();
      await see(page, "Pondering");
      await page.getByRole("link", { name: "This conversation: 920 tokens", exact: true }).click();
      await page.getByRole("link", { name: /Swap the eggs.*900 tokens in · 20 out · 50% from cache/ }).waitFor();
    },
  );

  test("usage shows money where the price is known, and says what it leaves out", async () => {
    const { endpoint } = await standIn([saysIn("openai-chat", "Hi.")]);
    const device = phone({}, { LYRA_API: "openai-chat", LYRA_BASE_URL: endpoint.baseUrl, LYRA_MODEL: "own" });
    const core = openCore({ env: device.env });
    const add = `INSERT INTO usage (conversation, day, model, host, replies, input, output, cached)
      VALUES ('gone', date('now', 'localtime', ?), ?, ?, 3, 1000000, 0, 0)`;
    core.database().run(add, "0 days", "gpt-4o", "api.openai.com");
    core.database().run(add, "-2 days", "own", "127.0.0.1");
    await core.close();
    const page = await open((await serveOn(device, await freePort(), { url: endpoint.baseUrl })).url);
    await goTo(page, "settings");
    await page.getByRole("link", { name: "Usage" }).click();
    await see(page, "over $2.50");
    await see(page, "Replies with no known price: 3");
    await inspectBoth(page, "usage-days");
    await page.getByRole("link", { name: "By model" }).click();
    await see(page, "gpt-4o");
    await inspectBoth(page, "usage-models");
    await page.getByRole("radio", { name: "Today" }).check();
    await page.getByRole("heading", { name: "about $2.50" }).waitFor();
  });
});
