// Shared among Lyra's own packages, and outside the promise of compatibility.
export { accountIds, findLogin, missingAccount } from "./account.ts";
export { pruneDownloads } from "./folders/download-folders.ts";
// Every start needs this, and none of the parsers that `./mcp` also holds.
export { createMcpClient } from "./mcp/client.ts";

/** The bare addresses of a list, as a plan to send names them. */
export async function addressesIn(field: string, text: string): Promise<string[]> {
  return (await import("./email/addresses.ts")).parseAddresses(field, text).map(({ address }) => address);
}
