import path from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import {
  PASSWORD,
  rclone,
  sshd,
  startRclone,
  startSshd,
} from "../../../../packages/remote-services/test/file-servers.ts";
import {
  dovecot,
  MAIL_PASSWORD,
  startSmtp,
  useDovecot,
} from "../../../../packages/remote-services/test/mail-servers.ts";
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

  test("a certificate from a known authority needs no question, unless it is for another host", async () => {
    const server = await startRclone("ftps");
    onTestFinished(server.stop);
    const { lyra } = phone({}, { NODE_EXTRA_CA_CERTS: path.join(server.folder, "../cert.pem") });
    const add = (id: string, url: string) =>
      lyra(["accounts", "add", id, url, "--password-stdin"], { input: PASSWORD });
    expect(await add("a", server.url)).toMatchObject({ code: 0, stderr: "" });
    expect((await add("b", server.url.replace("127.0.0.1", "localhost"))).stderr).toContain("issued for another host");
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

describe.skipIf(!dovecot)("a mail account", () => {
  const { ports } = useDovecot();

  test("is added once both its servers take the login", async () => {
    const smtp = await startSmtp();
    const { lyra, tool } = phone();
    const add = ["accounts", "add", "mail", `imaps://me@example.com@127.0.0.1:${ports.tls}`, "--smtp", smtp.url];
    expect(await lyra([...add, "--password-stdin", "--yes"], { input: MAIL_PASSWORD })).toMatchObject({ code: 0 });
    expect(smtp.logins).toEqual(["me@example.com"]);
    expect(await tool("list_email_folders", { account_id: "mail" })).toMatchObject({ error: "" });
  });
});

test("with no terminal, what is missing is a usage error", async () => {
  const { lyra } = phone();
  for (const args of [["add"], ["add", "nas", "ftp://me@127.0.0.1:1"], ["remove"]]) {
    expect((await lyra(["accounts", ...args])).code).toBe(2);
  }
});
