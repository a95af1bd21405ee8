import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { scriptedModel } from "../../../../../test/scripted-model.ts";
import { dovecot, MAIL_PASSWORD, startSmtp, useDovecot } from "../../../../remote-services/test/mail-servers.ts";
import { collect, phone } from "../../../test/phone.ts";

const yes = { approve: () => true };
const bill = (name: string, text = "See the file.") =>
  `From: shop@example.org\r\nSubject: ${name}\r\nContent-Type: multipart/mixed; boundary=b\r\n\r\n--b\r\n\r\n${text}\r\n--b\r\nContent-Disposition: attachment; filename=${name}.txt\r\n\r\nSum of ${name}\r\n--b--\r\n`;
const FILE_BILLS = `const account_id = "mail";
  const { messages } = await tools.list_emails({ account_id, from: "shop@example.org" });
  for (const { uid } of messages) {
    await tools.download_email_attachment({ account_id, uid, attachment_id: "2", local_path: "Bills/" });
    await tools.set_email_flags({ account_id, uid, seen: true });
    await tools.move_emails({ account_id, uids: [uid], to: "Filed" });
  }
  await tools.send_email({ account_id, to: input.to, subject: "Filed", text_body: "Done", attachments: ["Bills/may.txt"] });`;

describe.skipIf(!dovecot)("mail in scripts and conversations", () => {
  const { mailbox } = useDovecot();

  async function open(messages = [bill("may"), bill("june")], env?: Record<string, string>) {
    const [box, smtp, device] = [await mailbox(messages), await startSmtp(), phone({ "a.txt": "a" })];
    const lyra = device.open(env);
    await (await lyra.accounts()).add({ ...box.account, smtp: smtp.url, password: MAIL_PASSWORD });
    const inbox = async () => (await box.stored("INBOX")).map(({ flags }) => flags);
    return { ...box, smtp, device, lyra, inbox };
  }

  test("adding an account again sends its password to no server that only an import named", async () => {
    const [{ account }, smtp, lyra] = [await mailbox(), await startSmtp(), phone().open()];
    lyra.settings.set(["accounts", account.id], { url: account.url, smtp: smtp.url, unverified: true });
    const added = await (await lyra.accounts()).add({ id: account.id, url: account.url, password: MAIL_PASSWORD });
    expect([added.smtp, smtp.logins]).toEqual([undefined, []]);
  });

  test("a script that saves, moves and sends is one card, and one undo of all but the sending", async () => {
    const { lyra, smtp, device, inbox } = await open();
    await lyra.call("write_file", { path: "before.txt", content: "x" }, yes);
    const cards: any[] = [];
    const approve = (card: object) => cards.push(card) > 0;
    const result = await lyra.call("run_script", { code: FILE_BILLS, input: { to: "bo@example.org" } }, { approve });
    expect(result.error).toBe("");
    expect(result.content).toMatchObject({ done: expect.arrayContaining([expect.stringMatching(/^Moved /)]) });
    expect(cards).toMatchObject([{ risk: "destructive", preview: { note: "Undo takes back all but these steps: 6" } }]);
    const state = async () => [await inbox(), device.text("Bills/june.txt"), device.text("before.txt")];
    expect([await state(), smtp.received.length]).toEqual([[[], "Sum of june", "x"], 1]);
    expect(new Set(lyra.changes().map(({ call }) => call)).size).toBe(2);

    expect((await lyra.undo({}, yes)).content).toMatch(
      /^Undone in part: 5 changes.*Cannot be taken back: Send "Filed"/s,
    );
    expect(await state()).toEqual([[[], []], undefined, "x"]);
    await lyra.redo({}, yes);
    expect([await state(), smtp.received.length]).toEqual([[[], "Sum of june", "x"], 1]);
    expect((await lyra.undo({ only: ["Bills/june.txt"] }, yes)).content).toContain("Left for a later undo: ");
    expect(await state()).toEqual([[], undefined, "x"]);
    await lyra.undo({}, yes);
    expect([await state(), device.text("Bills/may.txt")]).toEqual([[[[], []], undefined, "x"], undefined]);
  });

  test("a failed step says which were done, and the mail goes back although the files have changed since", async () => {
    const { lyra, inbox } = await open();
    const result: any = await lyra.call("run_script", { code: FILE_BILLS, input: { to: "nobody@example.org" } }, yes);
    expect(result.content).toMatchObject({
      done: { length: 5 },
      failed: expect.stringContaining("Send"),
      not_done: [],
    });
    const [{ call }] = lyra.changes() as [any];
    for (const name of ["may", "june"])
      await lyra.call("append_file", { path: `Bills/${name}.txt`, content: "!" }, yes);
    expect((await lyra.undo({ call }, yes)).error_code).toBe("conflict");
    expect(await inbox()).toEqual([]);
    expect((await lyra.undo({ call, unchanged: true }, yes)).content).toMatch(/^Undone in part.*The files stay/s);
    expect(await inbox()).toEqual([[], []]);
  });

  test("a script's card sums up many messages, and its undo offers the mail beside the files", async () => {
    const { lyra, inbox, device } = await open(Array.from({ length: 15 }, (_, at) => bill(`n${at}`)));
    const code = `await tools.write_file({ path: "log.txt", content: "x" });
      await tools.move_emails({ account_id: "mail", uids: input, to: "Filed" });`;
    const cards: any[] = [];
    const input = Array.from({ length: 15 }, (_, at) => at + 1);
    await lyra.call("run_script", { code, input }, { approve: (card) => cards.push(card) > 0 });
    const { text, lead } = cards[0].preview;
    const first = text.split("\n").slice(0, lead).join("\n");
    expect([first.includes("15 from shop@example.org"), first.includes('"n3"'), text.includes('"n3"')]).toEqual([
      true,
      false,
      true,
    ]);

    const [{ call }] = lyra.changes() as [any];
    const { files } = await lyra.previewUndo(call);
    expect(files.map(({ path }) => path)).toEqual(["log.txt", "Move 15 messages to INBOX (mail, from Filed)"]);
    await lyra.undo({ call, leave: [files[0]!.key] }, yes);
    expect([(await inbox()).length, device.text("log.txt")]).toEqual([15, "x"]);
    await lyra.redo({}, yes);
    await lyra.undo({ call, leave: [(await lyra.previewUndo(call)).files[1]!.key] }, yes);
    expect([(await inbox()).length, device.text("log.txt")]).toEqual([0, undefined]);
  });

  test("an undo with `except` takes the mail back, and clearing undo leaves the mail where it is", async () => {
    const { lyra, inbox, device } = await open();
    const code = `await tools.write_file({ path: "log.txt", content: "x" });
      await tools.move_emails({ account_id: "mail", uids: [1, 2], to: "Filed" });`;
    await lyra.call("run_script", { code }, yes);
    expect((await lyra.undo({ except: ["log.txt"] }, yes)).content).toMatch(/^Undone in part/);
    expect([await inbox(), device.text("log.txt")]).toEqual([[[], []], "x"]);
    await lyra.redo({}, yes);
    await lyra.clearUndo(yes);
    expect([(await lyra.undo({}, yes)).error_code, await inbox()]).toEqual(["not_found", []]);
  });

  test("a script gets a whole list and a whole body", async () => {
    const long = "Line of words.\r\n".repeat(90_000).trim();
    const { lyra } = await open([bill("long", long), ...Array.from({ length: 110 }, (_, at) => bill(`n${at}`))]);
    const code = `const { messages } = await tools.list_emails({ account_id: "mail" });
      return [messages.length, (await tools.read_email({ account_id: "mail", uid: 1 })).text.split("\\n").length];`;
    expect((await lyra.call("run_script", { code })).content).toMatchObject({ value: [111, 90_000] });
  });

  test("loading the family gives the ids, and a rewind takes a move back", async () => {
    const model = await scriptedModel([
      [["load_tools", { family: "email" }]],
      [["move_emails", { account_id: "mail", uids: [1, 2], to: "archive" }]],
      "Archived.",
    ]);
    const { lyra, address, inbox } = await open(undefined, model.env);
    const session = lyra.session(yes);
    await collect(session.run("Archive them"));
    expect(JSON.stringify(model.requests[1].messages)).toContain(`Account ids: mail (${address})`);
    expect(await inbox()).toEqual([]);
    expect((await lyra.rewind(session.id, { files: true }, yes)).changes).toHaveLength(1);
    expect(await inbox()).toEqual([[], []]);
  });

  test("deleting a conversation erases its senders and subjects from undo, which still works", async () => {
    const code = FILE_BILLS.replace(/.*download_email.*/, "").replace(', attachments: ["Bills/may.txt"]', "");
    const model = await scriptedModel([
      [["load_tools", { family: "email" }]],
      [["run_script", { code, input: { to: "bo@example.org" } }]],
      "Filed.",
    ]);
    const { lyra, device, inbox } = await open([bill("clinic"), bill("lawyer")], model.env);
    const session = lyra.session(yes);
    await collect(session.run("File them"));
    const records = () =>
      fs
        .globSync(`${device.data}/undo/*.{json,undone}`)
        .map((file) => fs.readFileSync(file, "utf8"))
        .join("");
    expect(records()).toMatch(/clinic/);
    expect(records()).toMatch(/bo@example/);
    lyra.history.delete(session.id);
    expect(records()).not.toMatch(/clinic|lawyer|shop@|bo@example/);
    expect((await lyra.undo({}, yes)).content).toMatch(/^Undone in part.*Now in INBOX: a message/s);
    expect(await inbox()).toEqual([[], []]);
    expect(records()).not.toMatch(/clinic|lawyer|shop@|bo@example/);
  });

  test("a Microsoft address is refused with the reason", async () => {
    const accounts = await phone().open().accounts();
    for (const url of ["me@hotmail.com", "imaps://me@outlook.com@outlook.office365.com"])
      expect(() => accounts.resolve({ url })).toThrow("OAuth");
  });
});
