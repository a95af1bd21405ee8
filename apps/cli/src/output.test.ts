import { expect, onTestFinished, test, vi } from "vitest";
import { noteWrapped } from "./output.ts";

test.each([
  [24, "The background service\nwas stopped, so no\nschedule runs.\n"],
  [0, "The background service was stopped, so no schedule runs.\n"],
])("a notice breaks between words, and only on a terminal (%i columns)", async (columns, written) => {
  const write = vi.fn();
  const stderr = vi.spyOn(process, "stderr", "get").mockReturnValue({ columns, write } as any);
  onTestFinished(() => stderr.mockRestore());
  await noteWrapped("The background service was stopped, so no schedule runs.");
  expect(write.mock.calls).toEqual([[written]]);
});
