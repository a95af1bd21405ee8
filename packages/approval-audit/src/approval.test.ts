import { say, spell, worded } from "@lyra/tool-schemas";
import { expect, test } from "vitest";
import { describeRequest } from "./approval.ts";
import { createMask } from "./masking.ts";

const requestFor = (plan) => describeRequest({ id: "1", tool: "t", args: {}, plan }, createMask(["hunter22"]));
const planOf = (summary, text = summary) =>
  worded({
    risk: "changes",
    summary,
    effects: [],
    preview: { kind: "text", text },
    run: async () => ({ content: "" }),
  });

test("words are masked and escaped as the English is, and are no part of the digest", () => {
  const plan = planOf(say`Delete ${say`file ${"a\n\u202Ehunter22"}`}`);
  const { summary, preview, words, digest } = requestFor(plan);
  expect(summary).toBe("Delete file a\\n\\u{202E}[secret]");
  expect([spell(words.summary), spell(words.text)]).toEqual([summary, preview.text]);
  expect(digest).toBe(requestFor({ ...plan, words: undefined }).digest);
});

test("words that say something else than the English are left out", () => {
  expect(requestFor({ ...planOf(say`Read ${"a"}`), summary: "Delete a" }).words.summary).toBeUndefined();
  expect(JSON.stringify(requestFor(planOf(say`Send ${"hunt"}${"er22"}`)))).not.toContain("er22");
});
