import path from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import {
  PASSWORD,
  rclone,
  sshd,
  startRclone,
  startSshd,
} from "../../../../packages/remote-services/test/file-servers.ts";
import { jsonLines, phone } from "../../test/phone.ts";
import { hasTmux, terminal } from "../../test/terminal.ts";

describe.skipIf(!sshd || !rclone)("lyra accounts", () => {
  test("adds a key with a piped passphrase, trusts only with --yes, then lists, tests and removes", async () => {
    const server = await startSshd();
    onTestFinished(server.stop);
    const { lyra, tool } = phone();
    const add = [
      "accounts",
      "add",
      "nas",
      server.url,
      "--key",
      path.join(server.folder, "../user"),
      "--password-stdin",
    ];
    const input = `${PASSWORD}\r\n`;
    expect(await lyra(add, { input })).toMatchObject({ code: 1, stderr: expect.stringMatching(/SHA256:.*--yes/s) });
    expect(await lyra([...add, "--yes"], { input })).toMatchObject({ code: 0 });
    expect(jsonLines((await lyra(["accounts", "--json"])).stdout)).toMatchObject([{ id: "nas", url: server.url }]);
    expect((await tool("ssh_exec", { server_id: "nas", command: "echo hi" })).content.stdout).toBe("hi\n");
    expect((await lyra(["accounts", "test"])).code).toBe(0);
    await server.stop();
    expect(await lyra(["accounts", "test"])).toMatchObject({ code: 1, stderr: expect.stringContaining("refused the") });
    expect((await lyra(["accounts", "remove", "nas"])).code).toBe(0);
    expect((await lyra(["accounts", "list", "--json"])).stdout).toBe("");
  });

  test.skipIf(!hasTmux)("asks for everything that is left out, and never shows the password", async () => {
    const server = await startRclone("davs");
    onTestFinished(server.stop);
    const { sees, send, text } = terminal(phone(), ["accounts", "add"]);
    const answers = [
      ["What kind", "webdav"],
      ["WebDAV address", "gopher://x"],
      ["not an account URL", server.url.replace("davs://me@", "https://")],
      ["User name", "me"],
      ["short name", "nas"],
      ["Password", PASSWORD],
      ["Trust this certificate", "y"],
    ] as const;
    for (const [question, answer] of answers) {
      await sees(question);
      await send(answer);
    }
    await sees("[exit 0]");
    expect(text()).not.toContain("p@ss");
  });
});

test("with no terminal, what is missing is a usage error", async () => {
  const { lyra } = phone();
  for (const args of [["add"], ["add", "nas", "ftp://me@127.0.0.1:1"], ["remove"]]) {
    expect((await lyra(["accounts", ...args])).code).toBe(2);
  }
});
