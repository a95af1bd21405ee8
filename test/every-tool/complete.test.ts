import { expect, test } from "vitest";
import { phone } from "../../packages/runtime/test/phone.ts";
import { uncalled } from "./calls.mjs";

test("every tool has a call for try-install to make", async () => {
  const catalogue = await phone().open().catalogue();
  expect(catalogue.length).toBeGreaterThan(100);
  expect(uncalled(catalogue), "Add a line for each to test/every-tool/calls.mjs").toEqual([]);
});
