// A change runs only once it is logged, so on a full disk not even a deletion could. This file is room held back for that.
import fs from "node:fs";
import path from "node:path";

const SPARE_BYTES = 2 * 1024 * 1024;

/** Gives up the spare room in `folder` if the disk is full. With `renew`, takes it once there is plenty again. */
export function mindSpare(folder: string, renew = false): void {
  const file = path.join(folder, "spare");
  try {
    const { bavail, bsize } = fs.statfsSync(folder);
    if (bavail * bsize < SPARE_BYTES / 8) fs.rmSync(file, { force: true });
    else if (renew && bavail * bsize > SPARE_BYTES * 2 && !fs.existsSync(file))
      fs.writeFileSync(file, Buffer.alloc(SPARE_BYTES), { mode: 0o600 });
  } catch {
    // The write that comes next will tell of any real fault.
  }
}
