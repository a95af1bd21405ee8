// The calls that meet a fault, and how to tell what came of them.
import { hash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { withFileServer } from "../file-server.ts";
import { serveMaildir } from "../imap-server.ts";
import { finish, LYRA_BIN, type Sandbox } from "../sandbox.ts";

export type Call = [tool: string, args: object];

/** What is where: a digest for each file, or the folders of each message. */
export type State = Record<string, string>;

export interface Job {
  call: Call;
  /** What a second Lyra does meanwhile, to some of the same things. */
  rival: Call;
  /** Sets the scene for the length of `work`. */
  within(sandbox: Sandbox, work: () => Promise<void>): Promise<void>;
  state(sandbox: Sandbox): State;
  /** Puts back what is kept outside the workspace and the data folder. */
  reset?(sandbox: Sandbox): void;
}

// Several disk blocks long.
const long = (word: string): string => `${word} and more of it\n`.repeat(1000);

const lyra = (sandbox: Sandbox, args: string[], input = ""): Promise<unknown> => {
  const run = sandbox.start([LYRA_BIN, ...args, "--yes"]);
  run.child.stdin.write(input);
  return finish(run);
};

function filesOf({ workspace }: Sandbox): State {
  const entries = fs.readdirSync(workspace, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile()).map(({ parentPath, name }) => path.join(parentPath, name));
  return Object.fromEntries(files.map((file) => [path.relative(workspace, file), digestOf(file)]));
}

/** A workbook holds the time at which it was written, so its length stands for it. */
const digestOf = (file: string): string =>
  file.endsWith(".xlsx") ? `${fs.statSync(file).size}` : hash("sha256", fs.readFileSync(file)).slice(0, 8);

function writeFolder({ home, write }: Sandbox, folder: string, names: string[], year: number): void {
  for (const name of names) {
    write(`${folder}/${name}`, long(`${folder} ${name}`));
    fs.utimesSync(path.join(home, folder, name), new Date(year, 0), new Date(year, 0));
  }
}

const script: Job = {
  call: [
    "run_script",
    {
      code: `await tools.append_file({ path: "a.txt", content: "First\\n" });
        await tools.rename_move({ from: "b.txt", to: "kept/b.txt" });
        await tools.write_file({ path: "large.txt", content: "Too much to hold\\n".repeat(70000) });
        await tools.delete_file_or_folder({ path: "c.txt" });
        await tools.append_file({ path: "d.txt", content: "First\\n" });`,
    },
  ],
  rival: [
    "run_script",
    {
      code: `for (const path of ["d.txt", "c.txt", "a.txt"]) await tools.append_file({ path, content: "Second\\n" });`,
    },
  ],
  within(sandbox, work) {
    writeFolder(sandbox, "work", ["a.txt", "b.txt", "c.txt", "d.txt"], 2020);
    return work();
  },
  state: filesOf,
};

const cellEdit = (at: string): Call => ["edit_document", { path: "a.xlsx", cells: [{ at, rows: [[long(at)]] }] }];

const edit: Job = {
  call: cellEdit("C2"),
  rival: cellEdit("AA3"),
  async within(sandbox, work) {
    const rows = Array.from({ length: 900 }, (_, at) => [at, hash("sha256", `${at}`)]);
    await lyra(
      sandbox,
      ["tool", "write_document", "-"],
      JSON.stringify({ path: "a.xlsx", sheets: [{ name: "A", rows }] }),
    );
    return work();
  },
  state: filesOf,
};

const fetch: Job = {
  call: ["copy_folder", { from: "nas:one", to: "papers" }],
  rival: ["copy_folder", { from: "nas:two", to: "papers" }],
  within(sandbox, work) {
    writeFolder(sandbox, "work/papers", ["a.txt"], 2020);
    writeFolder(sandbox, "served/one", ["a.txt", "b.txt", "sub/c.txt"], 2021);
    writeFolder(sandbox, "served/two", ["b.txt", "sub/d.txt"], 2022);
    return withFileServer(sandbox, "webdav", [], work);
  },
  state: filesOf,
};

const MESSAGES = 6;
const FOLDERS = ["", ".Old", ".Other"];

function messagesIn({ home }: Sandbox): { folder: string; file: string }[] {
  return FOLDERS.flatMap((folder) =>
    ["cur", "new"].flatMap((part) => {
      const parent = path.join(home, "Maildir", folder, part);
      return (fs.existsSync(parent) ? fs.readdirSync(parent) : []).map((name) => ({
        folder,
        file: `${parent}/${name}`,
      }));
    }),
  );
}

/** Every message is in a script's list, since each attempt leaves them with new uids. */
const moveTo = (to: string): Call => [
  "run_script",
  {
    code: `const { messages } = await tools.list_emails({ account_id: "mail" });
      await tools.move_emails({ account_id: "mail", uids: messages.map(({ uid }) => uid), to: "${to}" });`,
  },
];

const mail: Job = {
  call: moveTo("Old"),
  rival: moveTo("Other"),
  async within(sandbox, work) {
    for (let at = 0; at < MESSAGES; at++)
      sandbox.write(`Maildir/cur/${at}.bench:2,`, `Subject: Offer ${at}\nMessage-ID: <${at}@shop.example>\n\nRope.\n`);
    const { port, close } = await serveMaildir(sandbox);
    try {
      const url = `imap://me@example.com@127.0.0.1:${port}?tls=off`;
      await lyra(sandbox, ["accounts", "add", "mail", url, "--password-stdin"], "bench\n");
      await work();
    } finally {
      close();
    }
  },
  state(sandbox) {
    const state: State = {};
    for (const { folder, file } of messagesIn(sandbox)) {
      const subject = fs.readFileSync(file, "utf8").split("\n", 1).join("");
      state[subject] = `${state[subject] ?? ""}${folder || "INBOX"}`;
    }
    return state;
  },
  reset(sandbox) {
    for (const { folder, file } of messagesIn(sandbox))
      if (folder) fs.renameSync(file, path.join(sandbox.home, "Maildir/cur", `${crypto.randomUUID()}:2,`));
  },
};

export const JOBS = { script, edit, fetch, mail };
