// Shared among Lyra's own packages, and outside the promise of compatibility.
export { findLogin, missingAccount } from "./account.ts";
