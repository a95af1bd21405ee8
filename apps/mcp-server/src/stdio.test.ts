import { expect, test } from "vitest";
import { hasEnded, INITIALIZE, LYRA_BIN, phone, until, WAITS } from "../test/server.ts";

const line = (message: object) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`;
const parse = (text: string): any[] =>
  text
    .trim()
    .split("\n")
    .map((one) => JSON.parse(one));

test("answers what was sent before its input closed, with nothing but protocol", async () => {
  const { child, ended } = phone().start(["mcp", "serve"], [LYRA_BIN]);
  child.stdin.end(`${line(INITIALIZE)}not JSON\n${line({ id: 2, method: "tools/list" })}`);
  const { stdout, stderr, code } = await ended;
  expect([code, stderr]).toEqual([0, ""]);
  expect(parse(stdout).map(({ id, error }) => id ?? error.code)).toEqual([-32700, 1, 2]);
});

test.each(["its input closes", "it is told to stop"])("ends its commands and exits when %s", async (how) => {
  const p = phone();
  const { child, ended } = p.start(["--yes"]);
  child.stdin.write(
    line(INITIALIZE) + line({ id: 2, method: "tools/call", params: { name: "run_command", arguments: WAITS } }),
  );
  await until(() => p.has("pid"));
  if (how === "its input closes") child.stdin.end();
  else child.kill("SIGTERM");
  const { stdout, code } = await ended;
  expect([code, parse(stdout)[1].result.structuredContent.error_code]).toEqual([0, "cancelled"]);
  await until(() => hasEnded(p.at("pid")));
});

test("a message past the limit ends it with the reason", async () => {
  const { child, ended } = phone().start([]);
  child.stdin.write("x".repeat(21 * 1024 * 1024));
  expect(await ended).toMatchObject({ code: 1, stderr: expect.stringContaining("20 MiB") });
});

test.each([
  [["--tools", "fiels"], 'Did you mean "files"?'],
  [["--tools", "files,run_comand"], 'Did you mean "run_command"?'],
  [["--tools", "load_tools"], "for MCP clients"],
  [["--tools", ","], "needs a name"],
  [["--tool", "files"], 'Did you mean "--tools"?'],
  [["--approve", "all"], "sensitive, changes, destructive"],
  [["--approve"], "needs a value"],
  [["--yes=no"], "takes no value"],
  [["--port", "80"], "Add --http"],
  [["--http", "--port", "70000"], "up to 65535"],
  [["./notes"], "--workspace DIR"],
])("refuses %j", async (flags, message) => {
  expect(await phone().start(flags).ended).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining(message) });
});

test("both names give the same help", async () => {
  const help = await phone().start(["--help"]).ended;
  expect(help.stdout).toContain("--ask-on-phone");
  expect(await phone().start(["help", "mcp", "serve"], [LYRA_BIN]).ended).toEqual(help);
});
