import { expect, onTestFinished, test } from "vitest";
import { atField, LyraError, reasonFor, say, setHints, spell } from "./index.ts";

test("a model reads the instruction, a person does not, and each host words the next step", () => {
  onTestFinished(() => setHints({}));
  setHints({ "enable-tool": (name) => `Tick ${name}.` });
  const next = { topic: "enable-tool", subject: "a" };
  const error = new LyraError("disabled", say`${"a"} is off.`, { instruction: "Stop.", next });
  expect(error.message).toBe("a is off. Stop. Tick a.");
  expect(spell(error.words)).toBe("a is off. Tick a.");
  setHints({});
  expect(reasonFor(error)).toEqual(say`${"a"} is off.`);
});

test("the field that was named first stays", () => {
  expect(atField("url", new LyraError("failed", "No.")).field).toBe("url");
  expect(atField("url", new LyraError("failed", "No.", { field: "password" })).field).toBe("password");
});
