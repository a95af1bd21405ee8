import { clip } from "@lyra/platform";
import { defineTool, joined, say, type Tool, type ToolContext, worded } from "@lyra/tool-schemas";
import * as schemas from "@lyra/tool-schemas/phone";
import { hasWords, isPerson, recipient } from "./contacts.ts";
import { dialable } from "./numbers.ts";
import { clipFor, privateRead, withinLimits } from "./plans.ts";
import type { Termux } from "./termux.ts";

const USUAL_PAGE = 20;
const LONGEST_PAGE = 200;
const BATCH = 1000;
const MOST_SEARCHED = 20_000;

interface Row {
  type?: string;
  read?: boolean;
  sender?: string;
  address?: string;
  number?: string;
  received?: string;
  body?: string;
}

interface Message {
  time?: string;
  folder: string;
  number?: string;
  name?: string;
  unread?: true;
  text: string;
}

function plain({ type, read, sender, address, number, received, body }: Row): Message {
  return {
    time: received,
    folder: type || "unknown",
    number: address ?? number ?? undefined,
    // Outside the inbox, the sender is "You".
    name: type === "inbox" ? sender : undefined,
    unread: read === false || undefined,
    text: body ?? "",
  };
}

/** Filters here, since Termux:API's own filters are raw SQL on numbers as they happen to be spelled. */
async function findMessages(
  termux: Termux,
  { query = "", number = "", limit, offset = 0 }: ReturnType<typeof schemas.listSms.input.parse>,
  context: ToolContext,
): Promise<object> {
  const { signal, draft } = context;
  const [says, isWith] = [hasWords(query), isPerson(number)];
  const most = draft ? (limit ?? Infinity) : Math.min(limit ?? USUAL_PAGE, LONGEST_PAGE);
  const wanted = offset + most + 1;
  const batch = query || number ? BATCH : Math.min(wanted, BATCH);
  const found: Message[] = [];
  let [searched, more] = [0, true];
  while (more && found.length < wanted && searched < MOST_SEARCHED) {
    const command = ["termux-sms-list", "-l", String(batch), "-o", String(searched)] as const;
    const rows = await termux.list<Row>([...command], { signal, seconds: 25 });
    // It takes the newest, and prints the oldest of them first.
    const newestFirst = rows.reverse().map(plain);
    found.push(...newestFirst.filter((message) => isWith(message) && says(`${message.name ?? ""} ${message.text}`)));
    searched += rows.length;
    more = rows.length >= batch;
  }
  const messages = withinLimits(
    found.slice(offset, offset + most).map((message) => ({ ...message, text: clipFor(context, message.text, 4000) })),
    context,
  );
  const next = offset + messages.length;
  if (next < found.length) return { messages, next_offset: next };
  return { messages, ...(more && { note: `Only the newest ${searched} messages were searched.` }) };
}

export function listSms(termux: Termux): Tool {
  return defineTool({ ...schemas.listSms, ...termux.needs("termux-sms-list") }, (args, context) => {
    const person = args.number ? say` with ${clip(args.number, 40)}` : "";
    const words = args.query ? say` that match "${clip(args.query, 60)}"` : "";
    return privateRead(say`text messages`, () => findMessages(termux, args, context), joined([person, words], ""));
  });
}

export function sendSms(termux: Termux): Tool {
  return defineTool({ ...schemas.sendSms, ...termux.needs("termux-sms-send") }, async ({ to, text }, { signal }) => {
    const number = dialable(to);
    const who = await recipient(termux, number, signal);
    return worded({
      risk: "destructive",
      summary: say`Send a text message to ${who}`,
      effects: [{ action: "send", resource: number }],
      preview: { kind: "text", text: say`To: ${who}\n\n${text}` },
      async run() {
        const check = "If it went out, list_sms has it in the sent folder.";
        await termux.actOnce(["termux-sms-send", "-n", number], { signal, input: text }, check);
        return { content: `Asked Android to send the message to ${number}. It gives no confirmation. ${check}` };
      },
    });
  });
}
