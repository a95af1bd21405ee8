import { defineTool, say, type Tool, worded } from "@lyra/tool-schemas";
import * as schemas from "@lyra/tool-schemas/phone";
import { recipient } from "./contacts.ts";
import { ONLY_IN_FRONT } from "./intents.ts";
import { dialable } from "./numbers.ts";
import { privateRead, withinLimits } from "./plans.ts";
import type { Termux } from "./termux.ts";

const USUAL_CALLS = 20;
const MOST_CALLS = 200;
const MOST_FOR_SCRIPT = 20_000;

interface Row {
  name?: string;
  phone_number?: string;
  type?: string;
  date?: string;
  /** `MM:SS` or `HH:MM:SS`. */
  duration?: string;
}

function plain({ name, phone_number, type, date, duration }: Row): object {
  return {
    time: date,
    kind: type?.toLowerCase().replace("_type", ""),
    number: phone_number,
    name: name === "UNKNOWN_CALLER" ? undefined : name,
    seconds: duration?.split(":").reduce((total, part) => total * 60 + Number(part), 0),
  };
}

export function listCalls(termux: Termux): Tool {
  return defineTool({ ...schemas.listCalls, ...termux.needs("termux-call-log") }, ({ limit }, context) =>
    privateRead(say`call log`, async () => {
      const wanted = limit ?? (context.draft ? Infinity : USUAL_CALLS);
      const most = context.draft ? MOST_FOR_SCRIPT : MOST_CALLS;
      const rows = await termux.list<Row>(["termux-call-log", "-l", String(Math.min(wanted, most + 1))], {
        signal: context.signal,
      });
      const calls = withinLimits(rows.reverse().slice(0, Math.min(wanted, most)).map(plain), context);
      const cut = calls.length < Math.min(wanted, rows.length);
      return { calls, ...(cut && { note: `Only the newest ${calls.length} are shown.` }) };
    }),
  );
}

export function startCall(termux: Termux): Tool {
  return defineTool({ ...schemas.startCall, ...termux.needs("termux-telephony-call") }, async (args, { signal }) => {
    const number = dialable(args.number);
    return worded({
      risk: "destructive",
      summary: say`Call ${await recipient(termux, number, signal)}`,
      effects: [{ action: "call", resource: number }],
      async run() {
        await termux.actOnce(["termux-telephony-call", number], { signal }, "Ask the user whether it rang.");
        return { content: `Asked Android to call ${number}. ${ONLY_IN_FRONT}` };
      },
    });
  });
}
