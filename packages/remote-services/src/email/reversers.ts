import type { StepReverser } from "@lyra/tool-schemas";
import { type AccountSource, type ConnectOptions, findLogin } from "../account.ts";
import { flagReverser } from "./flags.ts";
import { type Connect, connectionTo } from "./mailbox.ts";
import { moveReverser } from "./move-back.ts";

/** What takes back the steps that the email tools record, by their kind. */
export function createEmailReversers({
  accounts,
  timeoutMs,
}: { accounts: AccountSource } & Pick<ConnectOptions, "timeoutMs">): Record<string, StepReverser> {
  const connect: Connect = (id, signal) => connectionTo(findLogin(accounts, "email", id), { signal, timeoutMs });
  return { "email-move": moveReverser(connect), "email-flags": flagReverser(connect) };
}
