import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

const CHARACTERS_BETWEEN = 4_000_000;

let collect = globalThis.gc;
let passed = 0;

/**
 * Called as arguments or a long list pass through this thread, to free the copies of earlier ones. V8 takes no account
 * of the script's memory or the other thread's, and would let over a hundred megabytes of them pile up.
 */
export function makeRoomFor(text: string): void {
  if (passed >= CHARACTERS_BETWEEN) {
    passed = 0;
    if (!collect) {
      setFlagsFromString("--expose-gc");
      collect = runInNewContext("globalThis.gc");
      setFlagsFromString("--no-expose-gc");
    }
    // Only this flavor gives the emptied pages back to the system.
    collect?.({ type: "major", execution: "sync", flavor: "last-resort" });
  }
  passed += text.length;
}
