// A stand-in for Gmail's IMAP, which cannot run here: one store of messages, whose labels are the folders.
import { createInterface } from "node:readline";
import { listen } from "./remote-gate.ts";

const ALL = "[Gmail]/All Mail";
const TRASH = "[Gmail]/Trash";
const FOLDERS = { INBOX: "", Work: "", Bills: "", [ALL]: "\\All", [TRASH]: "\\Trash" };

/** Starts with one message for each subject, in All Mail and the folders given. */
export async function startGmail(start: Record<string, string[]>) {
  let next = 1;
  const uids = (folders: string[]) => new Map(folders.map((folder) => [folder, next++]));
  const messages = Object.entries(start).map(([subject, folders]) => ({ subject, in: uids([ALL, ...folders]) }));
  type Message = (typeof messages)[number];

  function add(message: Message, folder: string) {
    if (folder === TRASH) message.in.clear();
    else message.in.delete(TRASH);
    for (const each of folder === TRASH ? [TRASH] : [ALL, folder])
      if (!message.in.has(each)) message.in.set(each, next++);
  }

  const { port } = await listen((socket) => {
    let open = "";
    const send = (line: string) => socket.write(`${line}\r\n`);
    const inSet = (set: string) =>
      messages.filter((message) =>
        set.split(",").some((range) => {
          const [first, last = first] = range.split(":").map((end) => (end === "*" ? next : Number(end)));
          const uid = message.in.get(open) ?? -1;
          return uid >= first! && uid <= last!;
        }),
      );
    send("* OK Gimap ready");
    createInterface(socket)
      .on("error", () => {})
      .on("line", (line) => {
        const words = [...line.replace(" UID ", " ").matchAll(/"([^"]*)"|[^\s()]+/g)].map((word) => word[1] ?? word[0]);
        const [tag, command, first = "", second = "", third = ""] = words;
        if (command === "CAPABILITY") send("* CAPABILITY IMAP4rev1 UIDPLUS MOVE SPECIAL-USE X-GM-EXT-1");
        if (command === "LIST")
          for (const [name, role] of second ? Object.entries(FOLDERS) : [["", "\\Noselect"]])
            send(`* LIST (${role}) "/" "${name}"`);
        if (command === "STATUS") send(`* STATUS "${first}" (UIDNEXT ${next} UIDVALIDITY 7)`);
        if (command === "SELECT" || command === "EXAMINE") {
          open = first;
          send(`* ${inSet("1:*").length} EXISTS\r\n* OK [UIDVALIDITY 7] x\r\n* OK [UIDNEXT ${next}] x`);
        }
        for (const [at, message] of /^(FETCH|COPY|MOVE|STORE)$/.test(command!) ? inSet(first).entries() : []) {
          if (command === "FETCH") {
            const labels = [...message.in.keys()].filter((folder) => folder !== open && folder !== ALL);
            const envelope = `(NIL "${message.subject}" NIL NIL NIL NIL NIL NIL NIL "<${message.subject}@a>")`;
            const shown = labels.join(" ").replace("INBOX", "\\Inbox");
            send(
              `* ${at + 1} FETCH (UID ${message.in.get(open)} RFC822.SIZE 9 FLAGS () ENVELOPE ${envelope} X-GM-LABELS (${shown}))`,
            );
          } else if (command === "STORE") {
            if (second === "+X-GM-LABELS") add(message, third.replace("\\Inbox", "INBOX"));
          } else {
            add(message, second);
            // What leaves All Mail is gone, as it can be on the real one.
            if (command === "MOVE" && open === ALL && second !== TRASH) message.in.clear();
            else if (command === "MOVE") message.in.delete(open);
          }
        }
        send(`${tag} OK done`);
      });
  });
  return {
    account: { id: "mail", url: `imap://me%40example.com@127.0.0.1:${port}?tls=off` },
    uidsIn: (folder: string) => messages.flatMap((message) => message.in.get(folder) ?? []),
    /** Each message's folders but All Mail. */
    state: () =>
      Object.fromEntries(
        messages.map(({ subject, in: folders }) => [
          subject,
          folders.size ? [...folders.keys()].filter((name) => name !== ALL).sort() : "gone",
        ]),
      ),
  };
}
