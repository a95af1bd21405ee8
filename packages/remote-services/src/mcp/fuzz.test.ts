import { shellQuote } from "@lyra/platform";
import { CallToolResultSchema } from "@modelcontextprotocol/sdk/types.js";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseCommandLine } from "./command-line.ts";
import { normalizeMessage } from "./normalize.ts";

const RUNS = { seed: 1, numRuns: 400 };
const joined = (...pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 6 }).map((all) => all.join(""));
const SIGNS = [..."a1 #$*?!={}()'\"\\;|<@:/~好", "${"];

test("the SDK takes any tool result once it is tidied, and no block is lost", async () => {
  const value = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.string());
  const type = fc.constantFrom("text", "image", "audio", "resource", "resource_link", "video", null);
  const some = (fields) => fc.record(fields, { requiredKeys: [] });
  const resource = some({ uri: value, text: value, blob: value, mimeType: value });
  const block = some({ type, text: value, data: value, mimeType: value, uri: value, annotations: value, resource });
  const rest = some({ structuredContent: value, isError: value, _meta: value });
  const property = fc.property(fc.array(block, { maxLength: 3 }), rest, (content, more) => {
    const { result } = JSON.parse(
      normalizeMessage(JSON.stringify({ jsonrpc: "2.0", id: 1, result: { content, ...more } })),
    );
    expect(CallToolResultSchema.parse(result).content.length).toBeGreaterThanOrEqual(content.length);
  });
  await fc.assert(property, RUNS);
});

test("quoted arguments come back as they were", async () => {
  const property = fc.property(fc.array(joined(...SIGNS), { maxLength: 3 }), (args) => {
    expect(parseCommandLine(["npx", ...args.map(shellQuote)].join(" "))).toMatchObject({ command: "npx", args });
  });
  await fc.assert(property, RUNS);
});

test("any line gives a server or says what is wrong", async () => {
  const property = fc.property(joined(...SIGNS), (line) => {
    try {
      expect(parseCommandLine(`npx ${line}`)).toHaveProperty("command", "npx");
    } catch (error) {
      expect(error).toHaveProperty("code", "bad_arguments");
    }
  });
  await fc.assert(property, RUNS);
});

test.each([
  ["npx github:me/server#v2 --read-only # the safe way", ["github:me/server#v2", "--read-only"]],
  ["uvx 'a b'#c --match=^a$", ["a b#c", "--match=^a$"]],
])("%s keeps every argument whole", (line, args) => {
  expect(parseCommandLine(line)).toMatchObject({ args });
});

test("a quote that is not closed is refused", () => {
  expect(() => parseCommandLine('npx server "/sdcard/My Files --read-only')).toThrow(/quote/);
});
