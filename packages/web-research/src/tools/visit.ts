import { type Effect, say, type ToolContext, type Words } from "@lyra/tool-schemas";
import { isPrivateAddress, literalAddresses, resolveAddresses } from "../net/addresses.ts";
import { refuseBlocked } from "../net/blocklist.ts";
import type { NetworkOptions } from "../net/guarded-fetch.ts";
import { hostOf } from "../net/web-url.ts";
import { wasSupplied } from "./provenance.ts";

/** What it would mean to contact a URL. */
export interface Visit {
  /** The private addresses that its host stands for. */
  approved: string[];
  effects: Effect[];
  /** Why the person must be asked. Empty when it is safe. */
  warnings: Words[];
}

/** Each action needs its own yes: a rule for a host does not let private data go there, or the name turn private. */
export function hostEffect(
  action: "connect" | "connect-private" | "send-private-data" | "use-site" | "use-sign-in",
  host: string,
): Effect {
  return { action, resource: host, scope: host };
}

export async function planVisit(
  url: URL,
  { state, signal }: ToolContext,
  network: NetworkOptions,
  /** What else the model wrote that would reach the site, such as "these headers". */
  alsoWritten?: Words,
): Promise<Visit> {
  refuseBlocked(url, network.blocklist?.());
  const composed = state.privateData && !wasSupplied(state, url);
  // Looking a name up sends it to the name's own DNS server, and this one may spell out private data.
  const addresses = composed ? (literalAddresses(url) ?? []) : await resolveAddresses(url, signal, network.lookup);
  const approved = addresses.filter(isPrivateAddress);
  const host = hostOf(url);
  // One private address can hold many services, so a rule is for one port.
  const port = url.port || (url.protocol === "https:" ? 443 : 80);
  const effects = [
    approved.length > 0 ? hostEffect("connect-private", `${host} port ${port}`) : hostEffect("connect", host),
  ];
  const warnings = approved.length > 0 ? [say`This is a private address (${approved.join(", ")}).`] : [];
  if (composed || (state.privateData && alsoWritten)) {
    effects.push(hostEffect("send-private-data", host));
    warnings.push(say`The model has read private data, and wrote ${composed ? say`this URL` : alsoWritten} itself.`);
  }
  return { approved, effects, warnings };
}
