import type { Lyra } from "@lyra/runtime";

/** Where the page opens for the id of a request or a conversation, as in an address's fragment. Empty if it is gone. */
export function startRoute({ approvals, history }: Lyra, id: string): string {
  const waiting = approvals.list().find((request) => request.id === id);
  const place = new URLSearchParams(waiting && { request: id });
  try {
    const conversation = waiting ? waiting.request.conversation : id;
    if (conversation) place.set("chat", history.get(conversation).id);
  } catch {
    // A notification can outlive its conversation, and an MCP client's request has none.
  }
  return place.toString();
}
