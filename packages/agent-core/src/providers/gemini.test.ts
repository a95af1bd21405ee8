import { expect, test } from "vitest";
import { converse, KEY } from "../../test/stand-in.ts";
import { COMMON_HEADERS, exchange, FAILED, PARAMETERS } from "../../test/wire-fixture.ts";
import { SYSTEM_PROMPT } from "../system-prompt.ts";
import { geminiParameters } from "./gemini-schema.ts";

const api = "gemini";
const parts = (...parts: object[]) => ({ candidates: [{ content: { parts } }] });
const end = (finishReason = "STOP") => ({ candidates: [{ finishReason }] });
const finalText = [parts({ text: "Done." }), end()];

test("the whole request, with parallel calls in one block and the signature where it came", async () => {
  const look = (at: string) => ({ functionCall: { name: "look", args: { at } } });
  const usageMetadata = {
    promptTokenCount: 9,
    candidatesTokenCount: 2,
    thoughtsTokenCount: 3,
    cachedContentTokenCount: 4,
  };
  const run = await exchange(
    [
      [
        parts({ text: "Hm", thought: true }, { ...look("y"), thoughtSignature: "sig" }),
        parts(look("z")),
        { ...end(), usageMetadata },
      ],
      finalText,
    ],
    { api, reasoning: "low", maxOutputTokens: 99 },
  );
  const image = { inlineData: { mimeType: "image/png", data: "AAAA" } };
  const result = (response: object) => ({ functionResponse: { name: "look", response } });
  expect(run.requests[1]).toEqual({
    url: "/v1beta/models/m:streamGenerateContent?alt=sse",
    port: run.requests[0]?.port,
    headers: { ...COMMON_HEADERS, "x-goog-api-key": KEY },
    body: {
      systemInstruction: { parts: [{ text: SYSTEM_PROMPT }] },
      tools: [{ functionDeclarations: [{ name: "look", description: "look", parameters: PARAMETERS }] }],
      contents: [
        { role: "user", parts: [{ text: "before" }] },
        { role: "model", parts: [{ ...look("x"), thoughtSignature: "skip_thought_signature_validator" }] },
        { role: "user", parts: [result({ error: FAILED })] },
        { role: "model", parts: [{ text: "Gone." }] },
        { role: "user", parts: [{ text: "go" }, image] },
        { role: "model", parts: [{ ...look("y"), thoughtSignature: "sig" }, look("z")] },
        {
          role: "user",
          parts: [
            result({ output: "ok\na cat" }),
            result({ output: "ok\na cat" }),
            { text: "[Picture: from call 1, look]" },
            image,
            { text: "[Picture: from call 2, look]" },
            image,
          ],
        },
      ],
      generationConfig: { maxOutputTokens: 99, thinkingConfig: { includeThoughts: true, thinkingLevel: "low" } },
    },
  });
  expect([run.text, run.reasoning, run.done.usage]).toEqual(["Done.", "Hm", { input: 9, output: 5, cached: 4 }]);
});

const streamed = [
  parts({ functionCall: { name: "get_current_time" } }),
  parts({ functionCall: { name: "x", willContinue: true } }),
  ...[
    { jsonPath: "$.items[0].text", stringValue: "San ", willContinue: true },
    { jsonPath: "$.items[0].text", stringValue: "José" },
    { jsonPath: "$.items[1]['a b']", numberValue: 0 },
    { jsonPath: "$.on", boolValue: false },
    { jsonPath: "$.none", nullValue: null },
    { jsonPath: "$.__proto__.polluted", boolValue: true },
  ].map((piece) => parts({ functionCall: { partialArgs: [piece], willContinue: true } })),
];

test("puts streamed arguments together", async () => {
  const run = await converse([[...streamed, parts({ functionCall: {} }), end()], finalText], {}, { api });
  expect(run.made).toEqual([
    ["get_current_time", {}],
    ["x", { items: [{ text: "San José" }, { "a b": 0 }], on: false, none: null }],
  ]);
  expect({}).not.toHaveProperty("polluted");
});

test("streamed arguments that were cut off do not run", async () => {
  const run = await converse([[...streamed, end("MAX_TOKENS")], finalText], {}, { api });
  expect(run.results.map((result) => result.error)).toEqual(["", expect.stringContaining("cut off")]);
});

test("a blocked prompt fails with the reason", async () => {
  const run = await converse([[{ promptFeedback: { blockReason: "PROHIBITED_CONTENT" } }]], {}, { api });
  expect([run.error, run.done.reason]).toEqual([expect.stringContaining("PROHIBITED_CONTENT"), "failed"]);
});

test("a schema is brought down to what Gemini takes", () => {
  expect(geminiParameters({ type: "object", properties: {} })).toBeUndefined();
  expect(
    geminiParameters({
      $schema: "x",
      type: "object",
      additionalProperties: false,
      required: ["tree", "ghost"],
      $defs: { node: { type: "object", properties: { next: { $ref: "#/$defs/node" } } } },
      properties: {
        tree: { $ref: "#/$defs/node", description: "d" },
        fixed: { const: "a" },
        level: { type: "integer", enum: [1, 2], exclusiveMinimum: 0 },
        maybe: { type: ["string", "null"], format: "uri" },
        either: { type: ["string", "array"] },
        optional: { anyOf: [{ type: "number" }, { type: "null" }] },
        both: { allOf: [{ properties: { a: {} } }, { properties: { b: true }, required: ["b"] }] },
      },
    }),
  ).toEqual({
    type: "object",
    required: ["tree"],
    properties: {
      tree: {
        type: "object",
        description: "d",
        properties: { next: { type: "string", description: "A JSON object, written as text." } },
      },
      fixed: { type: "string", enum: ["a"] },
      level: { type: "integer" },
      maybe: { type: "string", nullable: true },
      either: { anyOf: [{ type: "string" }, { type: "array", items: { type: "string" } }] },
      optional: { type: "number", nullable: true },
      both: { type: "object", properties: { a: { type: "string" }, b: { type: "string" } }, required: ["b"] },
    },
  });
});

test("a map that may also be a list is offered as the list", () => {
  const list = { type: "array", items: { type: "string" } };
  const headers = { anyOf: [{ type: "object", additionalProperties: { type: "string" } }, list] };
  expect(geminiParameters({ type: "object", properties: { headers } })?.properties).toEqual({ headers: list });
});

test("from Gemini 3 on, every call has an id, and its pictures are inside its response", async () => {
  const look = parts({ functionCall: { id: "own", name: "look", args: { at: "y" } } });
  const { requests } = await exchange([[look, end()], finalText], { api, model: "gemini-flash-latest" });
  const { contents } = requests[1].body;
  expect([contents[1].parts[0].functionCall.id, contents[2].parts[0].functionResponse.id]).toEqual([
    "call00001",
    "call00001",
  ]);
  expect(contents.at(-1).parts).toMatchObject([
    { functionResponse: { id: "own", parts: [{ inlineData: { data: "AAAA" } }] } },
  ]);
});
