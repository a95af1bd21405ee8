import { diskSpace, formatBytes } from "@lyra/platform";
import { LyraError, say, type Text } from "@lyra/tool-schemas";

// Lyra's own records, and every other app, need some too.
const SPARE_BYTES = 64 << 20;
const SPARE_SHARE = 0.02;

/** Throws `too_large` unless files of these sizes fit at `real`, which need not exist yet. */
export function requireRoom(real: string, sizes: number[], what: Text): void {
  const disk = diskSpace(real);
  const block = Math.min(disk.block, 1 << 15);
  const needed = sizes.reduce((sum, size) => sum + Math.ceil(size / block) * block, 0);
  const free = Math.max(0, disk.free - Math.min(SPARE_BYTES, disk.total * SPARE_SHARE));
  if (needed <= free) return;
  throw new LyraError(
    "too_large",
    say`${what} needs ${formatBytes(needed)} of space, and the disk has ${formatBytes(free)} to spare. Free some first.`,
  );
}
