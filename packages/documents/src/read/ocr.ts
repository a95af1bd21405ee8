import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { codeOf } from "@lyra/platform";

const MOST_SECONDS = 60;
// Each further language slows every page.
const MOST_LANGUAGES = 3;

async function tesseract(args: string[], signal?: AbortSignal, input?: Uint8Array): Promise<string> {
  // Its threads spin, and on a busy phone make it many times slower.
  const env = { ...process.env, OMP_THREAD_LIMIT: "1" };
  const running = promisify(execFile)("tesseract", args, { env, signal, timeout: MOST_SECONDS * 1000 });
  running.child.stdin?.on("error", () => {}).end(input);
  return (await running).stdout;
}

/** The installed languages, Chinese and English first. */
async function languages(signal?: AbortSignal): Promise<string> {
  const installed: string[] = (await tesseract(["--list-langs"], signal)).match(/^(?!osd$|equ$)\w+$/gm) ?? [];
  const usual = ["chi_sim", "eng"].filter((name) => installed.includes(name));
  return [...new Set([...usual, ...installed])].slice(0, MOST_LANGUAGES).join("+");
}

/** What tesseract reads in a picture, as a passage that says where it came from, or why there is none. */
export async function recognise(picture: Uint8Array, signal?: AbortSignal): Promise<string> {
  try {
    const known = await languages(signal);
    const text = (await tesseract(["stdin", "stdout", "-l", known], signal, picture)).trim();
    // It puts spaces between Chinese words.
    const joined = text.replace(/(?<=\p{sc=Han}) +(?=\p{sc=Han})/gu, "");
    return text ? `[Recognised by tesseract as ${known}, so it may have mistakes:]\n${joined}\n\n` : "";
  } catch (error) {
    signal?.throwIfAborted();
    const missing = codeOf(error) === "ENOENT";
    return missing
      ? "[With tesseract installed, its text would be here too.]\n\n"
      : "[tesseract could not read it.]\n\n";
  }
}
