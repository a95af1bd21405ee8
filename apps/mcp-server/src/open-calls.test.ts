import fs from "node:fs";
import { expect, test } from "vitest";
import { phone, until } from "../test/server.ts";

const WRITE = { name: "write_file", arguments: { path: "a.txt", content: "new" } };
const ACCEPT = { inputResponses: { approval: { action: "accept" } } };

/** A client that answers questions by hand, so that it can do so wrongly. */
async function connect(p: ReturnType<typeof phone>) {
  const { client } = await p.connect("http 2026", [], () => "cancel");
  return (params: object) => client.callTool({ ...WRITE, ...params }, { allowInputRequired: true });
}

test("a yes counts only for the call that asked, and only once", async () => {
  const p = phone();
  const call = await connect(p);
  const { requestState } = await call(ACCEPT);
  const other = { arguments: { path: "b.txt", content: "" }, requestState };
  for (const wrong of [other, { requestState: "made up" }])
    expect((await call({ ...ACCEPT, ...wrong })).structuredContent.error_code).toBe("not_found");
  const again = await call({ requestState });
  expect([again.resultType, p.has("a.txt"), p.has("b.txt")]).toEqual(["input_required", false, false]);
  const answer = { ...ACCEPT, requestState: again.requestState };
  expect([(await call(answer)).isError, p.has("a.txt"), (await call(answer)).isError]).toEqual([false, true, true]);
});

test("a yes is for the change that was shown, and not for the file as it is later", async () => {
  const p = phone({ "a.txt": "old" });
  const call = await connect(p);
  const { requestState } = await call({});
  fs.writeFileSync(p.at("a.txt"), "mine, meanwhile");
  expect((await call({ ...ACCEPT, requestState })).structuredContent.error_code).toBe("conflict");
});

test("the owner's answer stands when it comes before the client's", async () => {
  const p = phone();
  const call = await connect(p);
  const { requestState } = await call({});
  await p.owner.approvals.answer(p.owner.approvals.list()[0].id, { approved: true });
  await until(() => p.has("a.txt"));
  expect((await call({ requestState, inputResponses: { approval: { action: "decline" } } })).isError).toBe(false);
});
