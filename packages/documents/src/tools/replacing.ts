// What the tools share that write a whole document, perhaps in the place of another.
import type { Effect, StagingTarget, WriteOptions } from "@lyra/tool-schemas";
import { read } from "../read/read.ts";
import type { Dependencies } from "./dependencies.ts";

const LONGEST_COMPARED = 2_000_000;

/** Lets the card compare the old file's text with the new one's. */
export function textReader({ parser }: Dependencies, { shown: name }: StagingTarget): WriteOptions["readText"] {
  return async (bytes, signal) => {
    // A locked or damaged file can be replaced too, and the card then says that it was not compared.
    const found = await read(await parser(), bytes, { name, signal, length: LONGEST_COMPARED }).catch(() => undefined);
    signal.throwIfAborted();
    return found?.next_offset === undefined ? found?.text : undefined;
  };
}

/** An effect with no scope, so that no rule for a folder covers the loss of the file that is there. */
export const lossOf = ({ replaces, real }: StagingTarget): Effect[] =>
  replaces ? [{ action: "write", resource: real }] : [];
