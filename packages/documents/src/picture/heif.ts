// HEIC's decoders are under the LGPL and larger than all the other codecs together, so an installed program converts it.
import { execFile } from "node:child_process";
import fs from "node:fs/promises";
import os from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { clip, codeOf } from "@lyra/platform";
import { LyraError, say } from "@lyra/tool-schemas";

const MOST_SECONDS = 60;

// libheif's programs turn the pixels as the container says, and some leave Exif asking for that turn again.
const CONVERTERS = [
  { program: "heif-dec", args: ["-q", "92", "in.heic", "out.jpg"], turns: true },
  { program: "heif-convert", args: ["-q", "92", "in.heic", "out.jpg"], turns: true },
  // On macOS.
  { program: "sips", args: ["-s", "format", "jpeg", "in.heic", "--out", "out.jpg"], turns: false },
];

/** A HEIC or AVIF picture as a JPEG of full size. */
export async function convertHeif(
  bytes: Uint8Array,
  { name, signal }: { name: string; signal?: AbortSignal },
): Promise<{ bytes: Buffer; isUpright: boolean }> {
  const cwd = await fs.mkdtemp(path.join(os.tmpdir(), "lyra-picture-"));
  try {
    await fs.writeFile(path.join(cwd, "in.heic"), bytes);
    for (const { program, args, turns } of CONVERTERS) {
      try {
        await promisify(execFile)(program, args, { cwd, signal, timeout: MOST_SECONDS * 1000, killSignal: "SIGKILL" });
      } catch (error) {
        signal?.throwIfAborted();
        if (codeOf(error) === "ENOENT") continue;
        const { killed, stderr = "" } = error as { killed?: boolean; stderr?: string };
        if (killed) throw new LyraError("timeout", say`${name} took over ${MOST_SECONDS} s. Save it as JPEG.`);
        const cause = `${program}: ${clip(stderr.trim(), 200)}`;
        throw new LyraError("failed", say`${name} is damaged, or cannot be decoded (${cause}). Save it as JPEG.`);
      }
      // A file with several pictures gives numbered ones.
      const made = (await fs.readdir(cwd)).find((file) => /^out(-1)?\.jpg$/.test(file));
      if (!made) throw new LyraError("failed", say`${name} is damaged: ${program} found no picture. Get a whole copy.`);
      const isUpright = turns && /\0\t(irot|imir)/.test(Buffer.from(bytes.subarray(0, 1 << 18)).toString("latin1"));
      return { bytes: await fs.readFile(path.join(cwd, made)), isUpright };
    }
    throw new LyraError(
      "unavailable",
      say`${name} is a HEIC or AVIF picture, which needs libheif's programs. In Termux: pkg install libheif-progs. On Debian: apt install libheif-examples.`,
    );
  } finally {
    await fs.rm(cwd, { recursive: true, force: true });
  }
}
