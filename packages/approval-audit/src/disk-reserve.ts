// A change runs only once it is logged, so on a full disk not even a deletion could. This file reserves space for that.
import fs from "node:fs";
import path from "node:path";

const RESERVE_BYTES = 2 * 1024 * 1024;

/** Deletes the reserve file in `folder` if the disk is full. With `renew`, writes it again once there is space. */
export function updateReserve(folder: string, renew = false): void {
  const file = path.join(folder, "spare");
  try {
    const { bavail, bsize } = fs.statfsSync(folder);
    if (bavail * bsize < RESERVE_BYTES / 8) fs.rmSync(file, { force: true });
    else if (renew && bavail * bsize > RESERVE_BYTES * 2 && !fs.existsSync(file))
      fs.writeFileSync(file, Buffer.alloc(RESERVE_BYTES), { mode: 0o600 });
  } catch {
    // The write that comes next will tell of any real fault.
  }
}
