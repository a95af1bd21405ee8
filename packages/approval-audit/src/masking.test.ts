import { type ConversationState, say, spell } from "@lyra/tool-schemas";
import { expect, test } from "vitest";
import { createMask, maskOutput } from "./masking.ts";

test.each([
  ["notes.txt", "Look at notes.txt.", undefined],
  ["sk-the-key", "Look at [secret].", true],
])("a warning counts as masked only if it held a secret (%s)", (value, shown, sawMask) => {
  const state: ConversationState = {};
  const { warning } = maskOutput({ content: "", warning: say`Look at ${value}.` }, createMask(["sk-the-key"]), state);
  expect([spell(warning!), state.sawMask]).toEqual([shown, sawMask]);
});
