import fs from "node:fs";
import { createGate } from "@lyra/approval-audit";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { scratch } from "../../../test/scratch.ts";
import { listCalls } from "./calls.ts";
import { searchContacts } from "./contacts.ts";
import { listSms } from "./messages.ts";
import { listNotifications } from "./notifications.ts";
import { openTermux } from "./termux.ts";

const TEXTS = "type sender address number received body name phone_number date duration packageName title content when";

test.each([
  [listSms, "sms-list", { number: "123" }],
  [searchContacts, "contact-list", { query: "123" }],
  [listCalls, "call-log", {}],
  [listNotifications, "notification-list", {}],
])(
  "rows with fields missing or null are read, and a cut list is explained (%#)",
  async (make, program, args) => {
    const bin = scratch({ [`termux-${program}`]: '#!/bin/sh\nexec /bin/cat "$0.json"\n' });
    fs.chmodSync(`${bin}/termux-${program}`, 0o755);
    const tool = make(openTermux({ env: { PATH: bin } }));
    const gate = createGate({ tools: [tool], approveUpTo: "sensitive" });
    const value = fc.constantFrom(null, "", "inbox", "+1 234", "好\n\ud83d");
    const row = fc.record(Object.fromEntries(TEXTS.split(" ").map((name) => [name, value])), { requiredKeys: [] });
    const property = fc.asyncProperty(fc.array(row, { minLength: 8 }), fc.nat(3), async (rows, cut) => {
      fs.writeFileSync(`${bin}/termux-${program}.json`, JSON.stringify(rows).slice(0, cut ? undefined : -5));
      const { error = "" } = await gate.call(tool.name, args);
      expect(error).toMatch(cut ? /^$/ : /an answer that cannot be read/);
    });
    await fc.assert(property, { seed: 1, numRuns: 10 });
  },
  60_000,
);
