// Sets up a phone and real servers for `call-all.mjs`. `try-install` names, in `LYRA_PROJECT`, a project in which the
// packed libraries are installed. Without that the source is called, which keeps the calls themselves right.
import { execFile } from "node:child_process";
import fs from "node:fs";
import type http from "node:http";
import path from "node:path";
import { promisify } from "node:util";
import { describe, expect, onTestFinished, test } from "vitest";
import { pdf } from "../../packages/documents/test/pdf.ts";
import { rclone, sshd, startRclone, startSshd } from "../../packages/remote-services/test/file-servers.ts";
import { dovecot, MAIL_PASSWORD, startSmtp, useDovecot } from "../../packages/remote-services/test/mail-servers.ts";
import { phone } from "../../packages/runtime/test/phone.ts";
import { requireProgram } from "../requires.ts";
import { scratch } from "../scratch.ts";
import { scriptedModel } from "../scripted-model.ts";
import { freePort, serve } from "../serve.ts";
import { android } from "./android.ts";

const chromium = requireProgram("chromium", "Install Debian's chromium.");
const root = path.join(import.meta.dirname, "../..");
const PICTURE = path.join(root, "packages/documents/test/pictures/large.png");
const LEASE = pdf("", ["The rent is due"]);
const MAIL = `From: mei@example.com
Subject: Lease
Content-Type: multipart/mixed; boundary=b

--b
Content-Type: text/html

<p>See the file
--b
Content-Type: text/plain
Content-Disposition: attachment; filename=lease.txt

The rent is due
--b--
`.replaceAll("\n", "\r\n");

/** A page, a PDF, a search engine and an MCP server. */
async function site(request: http.IncomingMessage, response: http.ServerResponse) {
  const json = (value: object) => response.setHeader("content-type", "application/json").end(JSON.stringify(value));
  if (request.url === "/lease.pdf") return response.setHeader("content-type", "application/pdf").end(LEASE);
  if (request.url?.startsWith("/search")) {
    return json({ results: [{ title: "Tides", url: "https://tides.example/", content: "Today's tides" }] });
  }
  if (request.url !== "/mcp") {
    const page = "<title>Tides</title><p>High at six<p><input aria-label=Port><button>Show</button>";
    return response.setHeader("content-type", "text/html").end(page);
  }
  const body = Buffer.concat(await request.toArray()).toString();
  const { id, method, params } = JSON.parse(body || "{}");
  if (id === undefined) return response.writeHead(body ? 202 : 405).end();
  const results = {
    initialize: { ...params, capabilities: { tools: {} }, serverInfo: { name: "notes", version: "1" } },
    "tools/list": { tools: [{ name: "jot", inputSchema: { type: "object" } }] },
    "tools/call": { content: [{ type: "text", text: "jotted" }] },
  };
  json({ jsonrpc: "2.0", id, result: results[method] ?? {} });
}

/** A project whose `@lyra/runtime` is the checkout's. */
function linkedProject() {
  const project = scratch({ "node_modules/@lyra/.keep": "" });
  fs.symlinkSync(path.join(root, "packages/runtime"), path.join(project, "node_modules/@lyra/runtime"));
  return project;
}

describe.skipIf(!(chromium && rclone && sshd && dovecot))("from a plain ES module", () => {
  const mail = useDovecot();

  async function accounts() {
    const starts = { ssh: startSshd(), dav: startRclone("dav"), ftp: startRclone("ftp"), sftp: startRclone("sftp") };
    const servers = Object.entries(starts).map(async ([id, starting]) => {
      const { url, secrets, stop } = await starting;
      onTestFinished(stop);
      return { id, url, ...secrets };
    });
    const { account } = await mail.mailbox([MAIL]);
    return [...(await Promise.all(servers)), { ...account, smtp: (await startSmtp()).url, password: MAIL_PASSWORD }];
  }

  test("every tool works", { timeout: 600_000 }, async ({ signal }) => {
    const p = phone();
    for (const folder of [p.workspace, p.storage]) {
      fs.copyFileSync(PICTURE, path.join(folder, "picture.png"));
      fs.writeFileSync(path.join(folder, "lease.pdf"), LEASE);
    }
    const origin = await serve(site);
    const settings = {
      searxngUrl: origin,
      browserPath: chromium,
      mcpServers: { notes: { url: `${origin}/mcp` } },
      tools: { execute_root_command: true },
    };
    p.putData("config.json", JSON.stringify(settings));
    const model = await scriptedModel();
    onTestFinished(model.close);

    const packed = process.env.LYRA_PROJECT;
    const cwd = packed ?? linkedProject();
    for (const name of ["call-all.mjs", "calls.mjs"]) {
      fs.copyFileSync(path.join(import.meta.dirname, name), path.join(cwd, name));
    }
    const known = { site: origin, port: await freePort(), accounts: await accounts() };
    // The proxy refuses, so that a search that fails here cannot go on to a public engine.
    const env = { ...p.env, ...android(scratch(), PICTURE), ...model.env, https_proxy: origin };
    const args = [...(packed ? [] : ["--conditions=lyra-source"]), "call-all.mjs", JSON.stringify(known)];
    const { stdout } = await promisify(execFile)(process.execPath, args, { cwd, env, signal });
    expect(JSON.parse(stdout)).toEqual([]);
  });
});
