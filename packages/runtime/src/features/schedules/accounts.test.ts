import fs from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { serve } from "../../../../../test/serve.ts";
import { sshd, startSshd } from "../../../../remote-services/test/file-servers.ts";
import { contentsOf } from "../../../../remote-services/test/folder-gate.ts";
import { dovecot, MAIL_PASSWORD, startSmtp, useDovecot } from "../../../../remote-services/test/mail-servers.ts";
import { eventually, scheduled } from "../../../test/scheduled.ts";
import { openCursors } from "./store.ts";

vi.setConfig({ testTimeout: 120_000 });

/** The manual's own example. */
const FILE_BILLS = /```js\n(for \(const uid of input\.new\).*?)```/s.exec(
  fs.readFileSync(new URL("../../../../../docs/services.md", import.meta.url), "utf8"),
)[1];

const withFile = (from: string, date: string, name: string, content: string) =>
  [
    `From: ${from}\nSubject: Your bill\nDate: ${date}\nContent-Type: multipart/mixed; boundary=b\n`,
    `--b\n\nPlease pay.\n--b\nContent-Type: application/octet-stream\nContent-Transfer-Encoding: base64`,
    `Content-Disposition: attachment; filename="${name}"\n\n${btoa(content)}\n--b--\n`,
  ]
    .join("\n")
    .replaceAll("\n", "\r\n");

describe.skipIf(!dovecot)("with mail", () => {
  const { mailbox } = useDovecot();

  async function withMail(messages: string[] = []) {
    const s = await scheduled();
    const box = await mailbox(messages);
    const smtp = await startSmtp({ onMessage: (raw) => box.other.append("INBOX", raw) });
    s.addAccount({ ...box.account, smtp: `${smtp.url}?tls=off` }, MAIL_PASSWORD);
    return { ...s, ...box, smtp };
  }

  test("a PDF from one sender is saved under Bills by its date, with no model and no card", async () => {
    const s = await withMail([withFile("bills@power.example", "1 Jan 2026 12:00 +0000", "old.pdf", "%PDF old")]);
    s.saveScript("file-bills", FILE_BILLS);
    const when = { account_id: "Mail", from: "bills@power.example" };
    const id = await s.create({ script: "file-bills", when, allow: { write: ["Bills"] } });
    s.serve();
    await s.other.append("INBOX", withFile("bo@example.com", "2 Mar 2026 12:00 +0000", "party.pdf", "%PDF party"));
    await s.other.append("INBOX", withFile("bills@power.example", "8 Mar 2026 12:00 +0000", "Bill.PDF", "%PDF march"));
    await eventually(() => s.text("Bills/2026-03-08/Bill.PDF"));
    await s.other.append("INBOX", withFile("bills@power.example", "9 Apr 2026 12:00 +0000", "../a.pdf", "%PDF april"));
    await eventually(() => s.text("Bills/2026-04-09/a.pdf"));
    expect((await s.ended(id)).status).toBe("finished");
    expect([fs.readdirSync(s.at("Bills")), s.text("Bills/2026-03-08/Bill.PDF")]).toEqual([
      ["2026-03-08", "2026-04-09"],
      "%PDF march",
    ]);
    const runs = [...s.kernel.audit.rows()].filter(({ tool, phase }) => tool === "run_script" && phase === "outcome");
    expect(runs.map(({ decision }) => decision)).toEqual(["rule", "rule"]);
  });

  test("mail to one's own address needs no yes, and does not start the task that sent it", async () => {
    const s = await withMail();
    const send = `{ account_id: "mail", to: "${s.address}", subject: "New: " + input.new }`;
    s.saveScript("tell", `await tools.send_email(${send});`);
    const allow = { email_to: [`Me <${s.address.toUpperCase()}>`] };
    const id = await s.create({ script: "tell", when: { account_id: "mail" }, allow });
    s.serve();
    await s.other.append("INBOX", "Subject: One\r\n\r\nx");
    await s.ended(id);
    await s.other.append("INBOX", "Subject: Two\r\n\r\nx");
    await eventually(() => s.smtp.received.length > 1);
    await s.ended(id);
    expect(s.smtp.received.map(({ raw }) => /Subject: (.*)/.exec(raw)[1])).toEqual(["New: 1", "New: 3"]);
  });

  test("a task moves mail unasked, and what it moves into its own folder does not start it", async () => {
    const s = await withMail(["Subject: Old\r\n\r\nx"]);
    await s.other.mailboxCreate("Todo");
    const move = '{ account_id: "mail", uids: [1], to: "Todo" }';
    s.saveScript("fetch", `if (!input.last_run) await tools.move_emails(${move}); return "Got " + input.new;`);
    const id = await s.create({
      script: "fetch",
      when: { account_id: "mail", folder: "todo" },
      allow: { mail: ["mail"] },
    });
    s.serve();
    expect([(await s.run(id)).status, await s.stored("INBOX")]).toEqual(["finished", []]);
    await s.other.append("Todo", "Subject: New\r\n\r\nx");
    await eventually(() => s.notices().length > 1);
    expect(s.notices()[1]).toBe("fetch: finished | Got 2");
  });

  test.each(["cc", "bcc"])("a %s to another address is asked about", async (field) => {
    const s = await withMail();
    const send = { account_id: "mail", to: s.address, [field]: "bo@example.com", subject: "Hi" };
    s.saveScript("tell", `await tools.send_email(${JSON.stringify(send)});`);
    const id = await s.create({ script: "tell", every_minutes: 600, allow: { email_to: [s.address] } });
    s.serve();
    await s.schedules.change(id, "run");
    expect([(await s.request()).request.summary, s.smtp.received]).toEqual([expect.stringContaining("bo@"), []]);
  });

  test("a folder that the account lacks is refused when the task is made", async () => {
    const s = await withMail();
    await expect(s.create({ prompt: "Look", when: { account_id: "mail", folder: "Nope" } })).rejects.toThrow(/Nope/);
    expect(await s.schedules.list()).toEqual([]);
  });
});

test.skipIf(!sshd)("uploads stay under their folder, however its path is written", async () => {
  const server = await startSshd();
  onTestFinished(server.stop);
  const s = await scheduled({ "a.txt": "a" });
  const accounts = await s.open().accounts();
  const url = `${server.url}${server.remoteFolder}`;
  await accounts.add({ id: "nas", url, ...server.secrets }, { trust: () => true });
  const upload = (remote_path: string) =>
    `await tools.file_transfer_upload_from_workspace(${JSON.stringify({ server_id: "nas", local_path: "a.txt", remote_path })});`;
  s.saveScript("up", upload("photos/2026/a.txt"));
  const task = { script: "up", every_minutes: 600 };
  await expect(s.create({ ...task, allow: { upload: ["nas:photos/.."] } })).rejects.toThrow(/no "\.\."/);
  const id = await s.create({ ...task, allow: { upload: ["NAS:photos/"] } });
  expect((await s.row(id)).allow).toEqual({ upload: [`nas:${server.remoteFolder}/photos`] });
  s.serve();
  expect(await s.run(id)).toMatchObject({ status: "finished", error: undefined });
  expect(fs.readFileSync(`${server.folder}/photos/2026/a.txt`, "utf8")).toBe("a");
  s.saveScript("up", upload("photos/../a.txt"));
  await s.schedules.save({ task_id: id, script: "up" });
  await s.schedules.change(id, "run");
  expect((await s.request()).request.summary).toContain(`nas:${server.remoteFolder}/a.txt`);
});

test.skipIf(!sshd)("a folder is uploaded under its grant, and replacing or reading elsewhere asks", async () => {
  const server = await startSshd();
  onTestFinished(server.stop);
  const s = await scheduled({ "out/sub/a.txt": "a", "../DCIM/b.jpg": "b" });
  const url = `${server.url}${server.remoteFolder}`;
  await (await s.open().accounts()).add({ id: "nas", url, ...server.secrets }, { trust: () => true });
  async function task(name: string, from: string, to: string) {
    s.saveScript(name, `await tools.copy_folder(${JSON.stringify({ from, to })});`);
    return s.create({ script: name, every_minutes: 600, allow: { upload: ["nas:backup"] } });
  }
  const id = await task("up", "out", "nas:backup/out");
  s.serve();
  expect(await s.run(id)).toMatchObject({ status: "finished", error: undefined });
  s.put("out/sub/a.txt", "changed");
  const others = [await task("beside", "out", "nas:backup2"), await task("photos", s.at("../DCIM"), "nas:backup")];
  for (const one of [id, ...others]) await s.schedules.change(one, "run");
  await eventually(() => s.kernel.approvals.list().length === 3);
  expect(contentsOf(server.folder)).toEqual({ "backup/out/sub/a.txt": "a" });
});

describe.skipIf(!sshd)("with a site on a file server", () => {
  async function withSite(remote_path: string) {
    const server = await startSshd();
    onTestFinished(server.stop);
    const s = await scheduled({ "a.txt": "a" });
    const accounts = await s.open().accounts();
    await accounts.add(
      { id: "nas", url: `${server.url}${server.remoteFolder}`, ...server.secrets },
      { trust: () => true },
    );
    const args = { server_id: "nas", local_path: "a.txt", remote_path };
    s.saveScript("up", `await tools.file_transfer_upload_from_workspace(${JSON.stringify(args)});`);
    return { ...s, site: `${server.folder}/site`, task: { script: "up", allow: { upload: ["nas:site"] } } };
  }

  test("a name that would climb out on Windows is asked about", async () => {
    const s = await withSite("site/..\\a.txt");
    const id = await s.create({ ...s.task, every_minutes: 600 });
    s.serve();
    await s.schedules.change(id, "run");
    expect([(await s.request()).request.tool, fs.existsSync(s.site)]).toEqual(["run_script", false]);
  });

  test("a task that publishes the page that it watches does not start itself", async () => {
    const s = await withSite("site/a.txt");
    const page = () => (fs.existsSync(`${s.site}/a.txt`) ? "Published" : "Empty");
    const url = await serve((_, response) => response.setHeader("content-type", "text/plain").end(page()));
    const id = await s.create({ ...s.task, when: { url } });
    await s.schedules.change(id, "run");
    s.serve();
    const first = await s.ended(id);
    await eventually(() => openCursors(s.kernel).get(id).text === "Published");
    const { starting, last_run } = await s.row(id);
    expect([first.status, starting, last_run]).toEqual(["finished", undefined, first]);
  });
});

test("a page that changed while the service was down gives a script its text", async () => {
  let price = 5;
  const url = await serve((_, response) => response.setHeader("content-type", "text/plain").end(`Rope: ${price}`));
  const s = await scheduled();
  s.saveScript("price", "return input.new");
  const id = await s.create({ script: "price", when: { url } });
  price = 4;
  s.serve();
  await s.ended(id);
  expect(s.notices()).toEqual(["price: finished | Rope: 4"]);
});
