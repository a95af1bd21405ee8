import { LyraError, type StepReverser, say } from "@lyra/tool-schemas";
import { type AccountSource, type ConnectOptions, findLogin } from "../account.ts";
import { flagReverser } from "./flags.ts";
import { type Connect, connectionTo, stepAccount } from "./mailbox.ts";
import { moveReverser } from "./move-back.ts";

/** What takes back the steps that the email tools record, by their kind. */
export function createEmailReversers({
  accounts,
  timeoutMs,
}: { accounts: AccountSource } & Pick<ConnectOptions, "timeoutMs">): Record<string, StepReverser> {
  const connect: Connect = ({ account, login: before }, signal) => {
    const login = findLogin(accounts, "email", account);
    const now = stepAccount(login).login;
    if (now !== before)
      throw new LyraError(
        "conflict",
        say`That was done in the mailbox ${before}, and the account ${account} is now ${now}.`,
      );
    return connectionTo(login, { signal, timeoutMs });
  };
  return { "email-move": moveReverser(connect), "email-flags": flagReverser(connect) };
}
