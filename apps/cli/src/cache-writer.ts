import { writeAtomicSync } from "@lyra/platform/atomic-write";

export const writeCacheEntry = (file: string, entry: Buffer): void => writeAtomicSync(file, entry, "cache");
