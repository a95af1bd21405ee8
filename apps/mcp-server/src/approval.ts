import { clip, messageOf } from "@lyra/platform";
import type { Answer, ApprovalRequest, Approve } from "@lyra/runtime";
import type { ElicitRequestFormParams, ElicitResult, ServerContext } from "@modelcontextprotocol/server";

const LONGEST_PREVIEW = 20_000;
// The longest that a timer can wait. It is the approvals queue that lets a request expire.
const NO_TIMEOUT_MS = 2 ** 31 - 1;

function question({ tool, risk, summary, preview }: ApprovalRequest): string {
  const text = preview?.text ?? "";
  const cut = `[Cut: ${LONGEST_PREVIEW} of ${text.length} characters shown. To read it all first, run: lyra approvals]`;
  return [
    `${summary}\nRisk: ${risk === "destructive" ? "DESTRUCTIVE" : risk} (${tool})`,
    clip(text, LONGEST_PREVIEW).trimEnd(),
    text.length > LONGEST_PREVIEW && cut,
    preview?.note,
    "Accept to let Lyra do this once.",
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** Puts a form to the client's user. `signal` aborts once the answer is no longer needed. */
export type Elicit = (form: ElicitRequestFormParams, signal: AbortSignal) => Promise<ElicitResult["action"]>;

/** Before revision 2026-07-28, the server sends a request of its own while the call stays open. */
export function elicitByRequest({ mcpReq }: ServerContext): Elicit {
  return async (params, signal) => {
    // The SDK would send a cancellation whenever its signal aborts, even after the answer.
    const open = new AbortController();
    const withdraw = (): void => open.abort("The answer is no longer needed.");
    signal.addEventListener("abort", withdraw);
    const options = { signal: open.signal, timeout: NO_TIMEOUT_MS };
    const answered = mcpReq.send({ method: "elicitation/create", params }, options);
    return (await answered.finally(() => signal.removeEventListener("abort", withdraw))).action;
  };
}

/** Asks the client's user, with a form that has no fields: accepting it is the yes. */
export function askByElicitation(elicit: Elicit): Approve {
  return async (request, signal): Promise<Answer> => {
    try {
      const action = await elicit(
        { message: question(request), requestedSchema: { type: "object", properties: {} } },
        signal,
      );
      if (action === "cancel") return { approved: false, reason: "the user closed the question without a yes." };
      return { approved: action === "accept" };
    } catch (error) {
      return cannotAsk(request, `the client failed to ask its user (${clip(messageOf(error), 200)})`);
    }
  };
}

export const refuse: Approve = (request) => cannotAsk(request, "this client cannot ask its user (no elicitation)");

function cannotAsk({ risk, alwaysAsk }: ApprovalRequest, why: string): Answer {
  const ahead = alwaysAsk ? "" : `--approve ${risk}, if the client asks before each call by itself, or with `;
  const next = `The user can start the server with ${ahead}--ask-on-phone, to answer in Lyra.`;
  return { approved: false, reason: `this needs approval, and ${why}. ${next}` };
}
