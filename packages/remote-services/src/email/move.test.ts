import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { startGmail } from "../../test/gmail.ts";
import { relayed } from "../../test/imap-relay.ts";
import { dovecot, MAIL_PASSWORD, mailGate, useDovecot } from "../../test/mail-servers.ts";
import { uidSets } from "./uid-sets.ts";

const mail = (subject: string, id = `Message-ID: <${subject}@example.org>\r\n`) =>
  `From: ann@example.org\r\nSubject: ${subject}\r\n${id}\r\nHello\r\n`;

describe.skipIf(!dovecot).each([
  ["MOVE and UIDPLUS", undefined],
  ["UIDPLUS alone", "IMAP4rev1 UIDPLUS"],
  ["neither MOVE nor UIDPLUS", "IMAP4rev1"],
])("moving mail on a server with %s", (_, capabilities) => {
  const { mailbox } = useDovecot(capabilities);

  const onlyMarks = capabilities === "IMAP4rev1";

  async function open(messages: string[]) {
    const box = await mailbox(messages);
    const { relay, account } = await relayed(box.account, onlyMarks);
    /** Each subject with its flags, sorted. */
    const all = async (folder = "INBOX") =>
      (await box.stored(folder))
        .map(({ source, flags }) => [/Subject: (.*)/.exec(source)![1], ...flags].join(" "))
        .sort();
    /** Less the originals that a server with neither can only mark. */
    const held = async (folder?: string) =>
      (await all(folder)).filter((one) => !onlyMarks || !one.includes("\\Deleted"));
    async function elsewhere(folder: string, work: (client: typeof box.other) => Promise<unknown>) {
      await box.other.mailboxOpen(folder);
      await work(box.other);
      await box.other.mailboxOpen(folder, { readOnly: true });
    }
    return { ...box, ...mailGate(account), relay, all, held, elsewhere, account };
  }

  it("moves on one card, spares what another program has marked deleted, and is undone and redone", async () => {
    const { call, asked, all, held, elsewhere, undo, redo, journal, relay } = await open(
      ["a", "b", "c"].map((one) => mail(one)),
    );
    await elsewhere("INBOX", (client) => client.messageFlagsAdd("3", ["\\Deleted"]));
    const { content } = await call("move_emails", { uids: [2, 1, 9], to: "账单/Счета & Co" });
    const note = onlyMarks ? expect.stringContaining("originals stay in INBOX") : undefined;
    expect(content).toEqual({ moved: 2, from: "INBOX", to: "账单.Счета & Co", not_found: [9], note });
    expect(asked).toMatchObject([{ risk: "changes", effects: [{ action: "move email", resource: "mail" }] }]);
    expect(asked[0]?.preview?.text).toMatch(/is new.*no such uid: 9\n\n"b" from ann@example.org\n"a" from/s);
    const moved = [
      [...(onlyMarks ? ["a \\Deleted", "b \\Deleted"] : []), "c \\Deleted"],
      ["a", "b"],
    ];
    expect([await all(), await all(content.to)]).toEqual(moved);
    expect(journal.list()).toEqual([expect.not.objectContaining({ irreversible: true })]);
    expect(await undo()).toMatch(/^Undone: Move 2 messages.*\nNow in INBOX: 2 messages$/);
    expect([await all(), await held(content.to)]).toEqual([["a", "b", "c \\Deleted"], []]);
    await redo();
    expect([await all(), await all(content.to)]).toEqual(moved);
    expect(relay.commands.some((command) => command.startsWith("UID MOVE"))).toBe(!capabilities);
    expect(relay.commands.filter((command) => /^(EXPUNGE|CLOSE|UID STORE 3 )/.test(command))).toEqual([]);
  });

  it("neither lists nor moves again what has left, and brings a message back with the flags it has now", async () => {
    const { call, held, elsewhere, undo } = await open([mail("a"), mail("b")]);
    await call("move_emails", { uids: [1], to: "Old" });
    expect((await call("list_emails")).content).toMatchObject({ total: 1, messages: [{ subject: "b" }] });
    expect((await call("move_emails", { uids: [1], to: "Old" })).error_code).toBe("not_found");
    await elsewhere("Old", (client) => client.messageFlagsAdd("1", ["\\Answered"]));
    await undo();
    expect([await held(), await held("Old")]).toEqual([["a \\Answered", "b"], []]);
  });

  it("keeps both twins when a move was cut between them", async () => {
    const { call, relay, other, maildir, held, undo } = await open([mail("seed")]);
    await other.mailboxCreate("Big");
    for (let at = 0; at < 501; at++) fs.writeFileSync(path.join(maildir, ".Big/cur", `${at}.x:2,`), mail("same"));
    let lots = 0;
    relay.cutAt = (command) => /^UID (MOVE|COPY)/.test(command) && ++lots === 2;
    await call("move_emails", { folder: "Big", uids: Array.from({ length: 501 }, (_, at) => at + 1), to: "Old" });
    expect(await undo()).toMatch(/^Undone: /);
    expect([(await held("Big")).length, await held("Old")]).toEqual([501, []]);
  }, 120_000);

  it.skipIf(capabilities)("removes no copy that the person made after a move that never began", async () => {
    const { call, relay, held, elsewhere, undo } = await open([mail("a")]);
    Object.assign(relay, { cutAt: (command: string) => command.startsWith("UID MOVE"), thenDown: true });
    await call("move_emails", { uids: [1], to: "Old" });
    await expect(undo()).rejects.toThrow("Nothing was changed");
    relay.down = false;
    await elsewhere("INBOX", (client) => client.messageCopy("1", "Old"));
    await undo();
    expect([await held(), await held("Old")]).toEqual([["a"], ["a"]]);
  });

  it.skipIf(capabilities)("refuses uids that were listed or shown before the folder was renumbered", async () => {
    const { call, other, held } = await open([]);
    async function renumber(subject: string) {
      await other.mailboxDelete("News").catch(() => {});
      await other.mailboxCreate("News");
      await other.append("News", mail(subject));
      return true;
    }
    const args = { folder: "News", uids: [1] };
    await renumber("a");
    await call("list_emails", { folder: "News" });
    await renumber("b");
    expect((await call("move_emails", { ...args, to: "trash" })).error).toContain("renumbered");
    expect((await call("set_email_flags", { ...args, seen: true })).error).toContain("renumbered");
    await call("list_emails", { folder: "News" });
    const approve = () => renumber("c");
    expect((await call("move_emails", { ...args, to: "trash" }, { approve })).error).toContain("renumbered");
    expect(await held("News")).toEqual(["c"]);
    await call("list_emails", { folder: "News" });
    expect((await call("move_emails", { ...args, to: "trash" })).content.moved).toBe(1);
  });

  it.skipIf(capabilities)("takes no deleted folder for the destination, and a role before a name", async () => {
    const { call, other } = await open([mail("a"), mail("b"), mail("c")]);
    for (const folder of ["Trash.Bills", "INBOX.Work", "Sent"]) await other.mailboxCreate(folder);
    await other.mailboxCreate("Ausgang");
    const reached = [];
    for (const [at, to] of ["Bills", "work", "sent"].entries())
      reached.push((await call("move_emails", { uids: [at + 1], to })).content.to);
    expect(reached).toEqual(["Bills", "INBOX.Work", "Ausgang"]);
  });

  it.skipIf(capabilities)("makes a new folder inside the one that is there, under the name on the card", async () => {
    const places = [
      ["bills/2026", "Bills.2026"],
      ["tax/2026", "Tax.2026"],
      ["inbox/New", "INBOX.New"],
      ["Acme Inc.", "Acme Inc"],
      ["acme inc.", "Acme Inc"],
    ];
    const { call, other, asked } = await open(places.map((_, at) => mail(`m${at}`)));
    for (const folder of ["Bills", "Tax.2025"]) await other.mailboxCreate(folder);
    for (const [at, [to, path]] of places.entries()) {
      expect(await call("move_emails", { uids: [at + 1], to })).toMatchObject({ error: "", content: { to: path } });
      expect(asked[at]?.summary).toContain(` to ${path} (`);
    }
  });

  it.skipIf(capabilities)("undoes nothing in another mailbox that has taken the account's id", async () => {
    const { call, account, held, undo } = await open([mail("a")]);
    await call("move_emails", { uids: [1], to: "Old" });
    const stranger = await mailbox();
    await stranger.other.mailboxCreate("Old");
    await stranger.other.append("Old", mail("a"));
    const { url } = account;
    account.url = stranger.account.url;
    await expect(undo()).rejects.toThrow(/account mail is now .*Nothing was changed/);
    expect(await stranger.stored("Old")).toHaveLength(1);
    Object.assign(account, { url, id: "other" });
    await expect(undo()).rejects.toThrow(/no email account "mail".*Nothing was changed/);
    account.id = "mail";
    await undo();
    expect(await held()).toEqual(["a"]);
  });

  it.skipIf(capabilities)("undoes one move where two turns gave their calls the same id", async () => {
    const { call, held, undo } = await open([mail("a"), mail("b")]);
    for (const uid of [1, 2]) await call("move_emails", { uids: [uid], to: "Old" }, { id: "call_0", turn: `t${uid}` });
    await undo();
    expect(await held()).toEqual(["b"]);
  });

  it("tells apart messages with no Message-ID or the same one, and leaves an older twin", async () => {
    const same = "Message-ID: <same@example.org>\r\n";
    const { call, held, other, undo } = await open([
      mail("x", ""),
      mail("y", ""),
      mail("p", same),
      mail("q", same),
      mail("q", same),
    ]);
    await other.mailboxCreate("Archive");
    await other.append("Archive", mail("q", same), ["\\Flagged"]);
    await call("move_emails", { uids: [1, 3, 4], to: "archive" });
    await call("move_emails", { uids: [2, 5], to: "archive" });
    await undo();
    expect(await held()).toEqual(["q", "y"]);
    await undo();
    expect([await held(), await held("Archive")]).toEqual([["p", "q", "q", "x", "y"], ["q \\Flagged"]]);
  });

  it("finds messages in a folder that was renumbered, and names those that are gone", async () => {
    const { call, held, other, elsewhere, undo, journal } = await open([mail("a"), mail("b", ""), mail("c")]);
    await call("move_emails", { uids: [1, 2, 3], to: "Old" });
    await other.mailboxCreate("New");
    await other.append("New", mail("z"));
    await elsewhere("Old", (client) => client.messageCopy("1:2", "New"));
    await other.mailboxClose();
    await other.mailboxDelete("Old");
    await other.mailboxRename("New", "Old");
    expect(await undo()).toMatch(/^Undone in part.*\nNot found.*"c" from ann@example.org$/s);
    expect([await held(), await held("Old"), journal.list({ undone: true })[0]?.stayed]).toEqual([
      ["a", "b"],
      ["z"],
      [],
    ]);
  });

  it.skipIf(capabilities)("undoes a move as records of version 3 store it", async () => {
    const { other, address, held, journal, undo } = await open([]);
    await other.mailboxCreate("Old");
    await other.append("Old", mail("a"));
    const messages = [
      { uid: 7, key: "PHVigbPhnSdiMHiTVs43d6", size: 73, shown: { from: "ann@example.org", subject: "a" } },
    ];
    const data = {
      account: "mail",
      login: `${address} (127.0.0.1)`,
      from: "INBOX",
      to: { path: "Old", validity: "1", next: 7 },
      messages,
    };
    const record = { version: 3, call: "c", summary: "Move", steps: [], external: { kind: "email-move", data } };
    fs.writeFileSync(path.join(journal.recorder.folder, "9000000000001-a.json"), JSON.stringify(record));
    await undo();
    expect(await held()).toEqual(["a"]);
  });

  it("keeps a move on record when none of it is found, until it is skipped", async () => {
    const { call, other, undo, journal } = await open([mail("a")]);
    await call("move_emails", { uids: [1], to: "trash" });
    await other.mailboxDelete("Trash");
    await expect(undo()).rejects.toMatchObject({
      code: "conflict",
      message: expect.stringContaining("could not be found"),
    });
    await undo({ skip: true });
    expect(journal.list()).toEqual([]);
  });

  it("takes back only the flags that it changed, also after a move and its undo", async () => {
    const { call, held, elsewhere, undo, redo } = await open([mail("a"), mail("b")]);
    await elsewhere("INBOX", (client) => client.messageFlagsAdd("1", ["\\Seen"]));
    const flagged = await call("set_email_flags", { uids: [1, 2], seen: true, flagged: true }, { turn: "t" });
    expect(flagged.content).toMatchObject({ marked: 2 });
    await call("move_emails", { uids: [1, 2], to: "Old" }, { turn: "t" });
    expect(await undo({ turn: true })).toMatch(/^Undone: 2 changes/);
    expect(await held()).toEqual(["a \\Seen", "b"]);
    await redo();
    expect(await held("Old")).toEqual(["a \\Flagged \\Seen", "b \\Flagged \\Seen"]);
  });

  it("takes back all of one call that belongs to no turn, when asked for the turn", async () => {
    const { call, held, undo } = await open([mail("a"), mail("b"), mail("c")]);
    await call("move_emails", { uids: [3], to: "Old" });
    for (const uid of [1, 2]) await call("move_emails", { uids: [uid], to: "Old" }, { id: "script" });
    await undo({ turn: true });
    expect([await held(), await held("Old")]).toEqual([["a", "b"], ["c"]]);
  });

  it("dates a message by the day on the device", async () => {
    vi.stubEnv("TZ", "Asia/Shanghai");
    onTestFinished(() => void vi.unstubAllEnvs());
    const { call } = await open([mail("a", "Date: Sat, 28 Feb 2026 23:30:00 +0000\r\n")]);
    expect((await call("list_emails")).content.messages[0].date).toBe("2026-03-01T07:30:00.000+08:00");
  });

  it("lists a message that claims the last date there is", async () => {
    vi.stubEnv("TZ", "Asia/Shanghai");
    onTestFinished(() => void vi.unstubAllEnvs());
    const { call } = await open([mail("a", "Date: 13 Sep 275760 00:00:00 +0000\r\n")]);
    expect(await call("list_emails")).toMatchObject({ error: "", content: { messages: [{ subject: "a" }] } });
  });

  it("moves nothing if a message has left since the card, or the folder cannot be named", async () => {
    const { call, held, elsewhere, journal } = await open([mail("a"), mail("b")]);
    const approve = () => elsewhere("INBOX", (client) => client.messageDelete("1")).then(() => true);
    expect((await call("move_emails", { uids: [1, 2], to: "Old" }, { approve })).error_code).toBe("conflict");
    for (const to of ["inbox", "a//b", "a\r\nb"])
      expect((await call("move_emails", { uids: [2], to })).error_code).toBe("bad_arguments");
    expect((await call("move_emails", { uids: [], to: "Old" })).content).toEqual({ moved: 0 });
    expect([await held(), journal.list()]).toEqual([["b"], []]);
  });

  it("loses and miscounts nothing when another program takes a message at the last moment", async () => {
    const { call, relay, held, elsewhere, journal, undo } = await open([..."abcd"].map((one) => mail(one)));
    function take(folder: string, subject: string, moment: RegExp) {
      relay.before = (command) => {
        if (!moment.test(command)) return;
        relay.before = undefined;
        return elsewhere(folder, (client) => client.messageDelete({ subject }));
      };
    }
    take("INBOX", "a", /^UID (MOVE|COPY)/);
    expect((await call("move_emails", { uids: [1, 2], to: "Old" })).error).toMatch(/^Another program took/);
    expect([await held(), journal.list()]).toEqual([[..."bcd"], []]);
    // Such a server tells no new uids, and its undo only takes a mark off.
    if (onlyMarks) return;
    await call("move_emails", { uids: [3, 4], to: "Old" });
    take("Old", "c", /^UID (MOVE|COPY)/);
    await expect(undo()).rejects.toThrow(/Another program took.*Run it again/);
    expect(await undo()).toMatch(/^Undone in part: .*\nNow in INBOX: "d".*\nNot found.*"c"/);
    expect(await held()).toEqual([..."bd"]);
  });

  it("claims no flag and no removal that the server refused", async () => {
    const { call, relay, held, undo } = await open([mail("a")]);
    relay.refuse = /^UID STORE.*Flagged/;
    const flagged = await call("set_email_flags", { uids: [1], seen: true, flagged: true });
    expect([flagged.error_code, await held()]).toEqual(["conflict", ["a \\Seen"]]);
    await undo();
    expect(await held()).toEqual(["a"]);
    if (!capabilities) return;
    relay.refuse = /^UID STORE.*Deleted/;
    expect((await call("move_emails", { uids: [1], to: "Old" })).error).toMatch(
      /part of the way: Another program took/,
    );
    await undo();
    expect([await held(), await held("Old")]).toEqual([["a"], []]);
  });

  it.skipIf(capabilities)(
    "does not count a message that the server passes over with no error",
    async () => {
      const { call, relay, other, maildir, elsewhere } = await open([mail("seed")]);
      await other.mailboxCreate("Big");
      for (let at = 0; at < 502; at++) fs.writeFileSync(path.join(maildir, ".Big/cur", `${at}.x:2,`), mail(`${at}`));
      // By the second lot, the server has told of the loss.
      relay.before = (command) =>
        command.startsWith("UID MOVE 1:") && elsewhere("Big", (client) => client.messageDelete("502"));
      const uids = Array.from({ length: 502 }, (_, at) => at + 1);
      expect((await call("move_emails", { folder: "Big", uids, to: "Old" })).error).toMatch(/501 of 502 messages had/);
    },
    120_000,
  );

  it.skipIf(capabilities)(
    "blames a full disk and not the server, and moves nothing that it cannot record",
    async () => {
      const { call, held } = await open([mail("a")]);
      const full = vi.spyOn(fs, "appendFileSync").mockImplementation(() => {
        throw Object.assign(new Error("ENOSPC"), { code: "ENOSPC" });
      });
      const { error } = await call("move_emails", { uids: [1], to: "Old" }).finally(() => full.mockRestore());
      expect([error, await held()]).toEqual(["This device's disk is full. Free some space and try again.", ["a"]]);
    },
  );

  it("leaves no record of a move that was cut before it began", async () => {
    const { call, relay, journal } = await open([mail("a")]);
    relay.cutAt = (command) => /^UID (MOVE|COPY)/.test(command);
    expect([(await call("move_emails", { uids: [1], to: "Old" })).error_code, journal.list()]).toEqual(["failed", []]);
  });

  it.skipIf(!capabilities).each(onlyMarks ? ["STORE"] : ["STORE", "EXPUNGE"])(
    "leaves one of each after a move and its undo are both cut at %s",
    async (word) => {
      const { call, relay, held, undo } = await open([mail("a"), mail("a"), mail("b")]);
      const cutAt = (command: string) => command.includes(word);
      Object.assign(relay, { cutAt, thenDown: true });
      expect((await call("move_emails", { uids: [1, 3], to: "Old" })).error_code).toBe("outcome_unknown");
      Object.assign(relay, { down: false, thenDown: false });
      await undo();
      expect([await held(), await held("Old")]).toEqual([["a", "a", "b"], []]);

      await call("move_emails", { uids: [1, 3], to: "Old" });
      relay.cutAt = cutAt;
      await expect(undo()).rejects.toThrow("Run it again");
      expect(await undo()).toMatch(/^Undone: /);
      expect([await held(), await held("Old")]).toEqual([["a", "a", "b"], []]);
    },
  );

  it("undoes the move of a process that was killed", async () => {
    const { account, relay, journal, workspace, held, undo } = await open([mail("a"), mail("b")]);
    const code = `import { createGate } from "@lyra/approval-audit";
      import { createUndoJournal, createWorkspaceAccess } from "@lyra/workspace-fs";
      import { createEmailTools } from "./index.ts";
      const { account, password, folder, workspace } = JSON.parse(process.argv[1]);
      const tools = createEmailTools({
        accounts: { list: () => [account], secrets: () => ({ password }) },
        workspace: createWorkspaceAccess({ workspace }),
        undo: createUndoJournal({ folder }).steps,
      });
      await createGate({ tools, approve: () => true }).call("move_emails", { account_id: "mail", uids: [1, 2], to: "Old" });`;
    const input = JSON.stringify({ account, password: MAIL_PASSWORD, folder: journal.recorder.folder, workspace });
    const child = spawn(process.execPath, ["--conditions=lyra-source", "--input-type=module", "-e", code, input], {
      cwd: import.meta.dirname,
      stdio: "inherit",
    });
    // The server gets the command, and the process never hears the answer.
    relay.cutAt = (command) => /^UID (MOVE|COPY)/.test(command) && !child.kill("SIGKILL");
    expect(await once(child, "exit")).toEqual([null, "SIGKILL"]);
    relay.cutAt = undefined;
    await expect.poll(() => held("Old"), { timeout: 30_000 }).toEqual(["a", "b"]);
    expect(await undo()).toMatch(/^Undone: /);
    expect([await held(), await held("Old")]).toEqual([["a", "b"], []]);
  }, 120_000);

  it("reports progress through 1,200, says how far a cut move came, and undoes that much", async () => {
    const { call, relay, maildir, other, held, undo, asked } = await open([mail("seed")]);
    await other.mailboxCreate("Big");
    for (let at = 0; at < 1200; at++) fs.writeFileSync(path.join(maildir, ".Big/cur", `${at}.x:2,`), mail(`n${at}`));
    let lots = 0;
    relay.cutAt = (command) => /^UID (MOVE|COPY)/.test(command) && ++lots === 3;
    const updates: object[] = [];
    const uids = Array.from({ length: 1200 }, (_, at) => at + 1);
    const cut = await call(
      "move_emails",
      { folder: "Big", uids, to: "Old" },
      { progress: (update) => updates.push(update) },
    );
    expect([cut.error, asked[0]?.preview?.lead]).toEqual([
      expect.stringContaining("1000 of 1200 messages had reached Old"),
      onlyMarks ? 3 : 2,
    ]);
    expect(updates).toContainEqual({ done: 500, total: 1200 });
    expect(await undo()).toMatch(/^Undone: /);
    expect([(await held("Big")).length, (await held("Old")).length]).toEqual([1200, 0]);
  }, 120_000);
});

describe("moving mail on Gmail", () => {
  const start = { a: ["INBOX"], b: ["INBOX", "Work"], c: ["Bills", "INBOX", "Work"] };
  const trash = ["[Gmail]/Trash"];
  it.each([
    ["INBOX", "archive", { a: [], b: ["Work"], c: ["Bills", "Work"] }],
    ["INBOX", "Work", { a: ["Work"], b: ["Work"], c: ["Bills", "Work"] }],
    ["INBOX", "trash", { a: trash, b: trash, c: trash }],
    ["[Gmail]/All Mail", "trash", { a: trash, b: trash, c: trash }],
    ["[Gmail]/All Mail", "Bills", { a: ["Bills", "INBOX"], b: start.c, c: start.c }],
  ])("from %s to %s, and undo gives each message the labels that it had", async (folder, to, moved) => {
    const { account, state, uidsIn } = await startGmail(start);
    const { call, undo, redo } = mailGate(account, { password: "secret" });
    expect((await call("move_emails", { folder, uids: uidsIn(folder), to })).error).toBe("");
    for (const [step, expected] of [
      [undo, start],
      [redo, moved],
      [undo, start],
    ] as const) {
      expect(state()).toEqual(expected === start ? moved : start);
      await step();
      expect(state()).toEqual(expected);
    }
  });
});

it("writes uids as ranges, in commands of a length that servers take", () => {
  expect(uidSets([5, 1, 2, 3, 9, 9, 10], 5).map(({ set }) => set)).toEqual(["1:3,5,9", "10"]);
  const sets = uidSets(Array.from({ length: 10_000 }, (_, at) => 4_000_000_000 + at * 2));
  expect([sets.flatMap(({ uids }) => uids).length, sets.every(({ set }) => set.length < 7100)]).toEqual([10_000, true]);
});
