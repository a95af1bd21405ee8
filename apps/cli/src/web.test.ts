import { describe, expect, test } from "vitest";
import { pdf } from "../../../packages/documents/test/pdf.ts";
import { scriptedModel } from "../../../test/scripted-model.ts";
import { serve } from "../../../test/serve.ts";
import { phone } from "../test/phone.ts";
import { hasTmux, terminal } from "../test/terminal.ts";

test("a download can be undone", async () => {
  const url = await serve((_request, response) => response.end("new"));
  const p = phone({ "a.txt": "old" });
  await p.tool("download_file", { url, path: "a.txt" });
  expect(p.text("a.txt")).toBe("new");
  await p.lyra(["undo", "--yes"]);
  expect(p.text("a.txt")).toBe("old");
});

test("the bundle reads a PDF", async () => {
  const url = await serve((_request, response) => response.end(pdf("Tides", ["High at six"])));
  expect((await phone().tool("read_web_page", { url })).content.text).toContain("High at six");
});

describe.skipIf(!hasTmux)("in a terminal", () => {
  test("a download shows its progress", async () => {
    const half = Buffer.alloc(1 << 20);
    const rest = Promise.withResolvers<void>();
    const url = await serve(async (_request, response) => {
      response.writeHead(200, { "content-length": 2 * half.length }).write(half);
      await rest.promise;
      response.end(half);
    });
    const screen = terminal(phone(), ["tool", "download_file", JSON.stringify({ url, path: "a.bin" }), "--yes"]);
    await screen.sees(/50%/);
    rest.resolve();
    await screen.sees("[exit 0]");
  });

  test("the sources stand under the answer", async () => {
    const url = await serve((_request, response) => response.end("High tide is at six."));
    const sources = [{ title: "Tide table", url }];
    const model = await scriptedModel([[["read_web_page", { url }]], [["mark_web_sources", { sources }]], "At six."]);
    const screen = terminal(phone({}, model.env), ["run", "--yes", "When is high tide?"]);
    await screen.sees(new RegExp(`At six\\.[^]*Tide table[^]*${url}`));
  });
});
