import { expect, test } from "vitest";
import { phone } from "../packages/runtime/test/phone.ts";
import { toolReference } from "./tool-reference.ts";

test("docs/tools.md is what the schemas say", async () => {
  const tools = (await phone().open().catalogue()).map(({ tool }) => tool);
  await expect(toolReference(tools)).toMatchFileSnapshot("../docs/tools.md");
});
