import { BlockList, isIP } from "node:net";
import { untilAborted } from "./time-limit.ts";
import { hostOf } from "./web-url.ts";

/** Gives the IP addresses of a host name. */
export type Lookup = (host: string) => Promise<string[]>;

const LOOPBACK = ["127.0.0.1", "::1"];
// 198.18.0.0/15 is left out: proxy apps on phones answer every lookup from it, and route by name.
const PRIVATE_V4 = [
  "0.0.0.0/8",
  "10.0.0.0/8",
  "100.64.0.0/10",
  "127.0.0.0/8",
  "169.254.0.0/16",
  "172.16.0.0/12",
  "192.0.0.0/24",
  "192.168.0.0/16",
  "224.0.0.0/3",
];
const PRIVATE_V6 = ["::/96", "64:ff9b:1::/48", "2002::/16", "fc00::/7", "fe80::/9", "ff00::/8"];

/** Whether an IP address is on this device or its local network, also when IPv6 wraps it. */
export function isPrivateAddress(address: string): boolean {
  const ranges = new BlockList();
  const add = (range: string, family: "ipv4" | "ipv6", wrapper = ""): void => {
    const [start, bits] = range.split("/");
    ranges.addSubnet(wrapper + start, Number(bits) + (wrapper ? 96 : 0), family);
  };
  for (const range of PRIVATE_V4) add(range, "ipv4");
  // Mobile networks reach IPv4 through this prefix (NAT64).
  for (const range of PRIVATE_V4) add(range, "ipv6", "64:ff9b::");
  for (const range of PRIVATE_V6) add(range, "ipv6");
  return ranges.check(address, isIP(address) === 6 ? "ipv6" : "ipv4");
}

/** Whether a yes to the `approved` addresses covers this one. Both loopback addresses are the same device. */
export function isApproved(address: string, approved: string[]): boolean {
  return (LOOPBACK.includes(address) ? LOOPBACK : [address]).some((name) => approved.includes(name));
}

/** The addresses that a URL's host stands for with no need to ask anyone. */
export function literalAddresses(url: URL): string[] | undefined {
  const host = hostOf(url);
  if (isIP(host)) return [host];
  return /(^|\.)localhost$/.test(host) ? LOOPBACK : undefined;
}

async function systemLookup(host: string): Promise<string[]> {
  const { lookup } = await import("node:dns/promises");
  return (await lookup(host, { all: true })).map(({ address }) => address);
}

/** A name that does not resolve has no addresses. A proxy may still know it. */
export async function resolveAddresses(
  url: URL,
  signal: AbortSignal,
  lookup: Lookup = systemLookup,
): Promise<string[]> {
  signal.throwIfAborted();
  return (
    literalAddresses(url) ??
    untilAborted(
      lookup(url.hostname).catch(() => []),
      signal,
    )
  );
}
