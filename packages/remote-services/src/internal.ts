// Shared among Lyra's own packages, and outside the promise of compatibility.
export { findLogin, missingAccount } from "./account.ts";
// Every start needs this, and none of the parsers that `./mcp` also holds.
export { createMcpClient } from "./mcp/client.ts";
