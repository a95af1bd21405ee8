// Shared among Lyra's own packages, and outside the promise of compatibility.
export { decodeArguments } from "./arguments.ts";
export { type Database, openDatabase } from "./database.ts";
export { createMask, type Mask } from "./masking.ts";
export { covers } from "./rules.ts";
