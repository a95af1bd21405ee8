import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { codeOf } from "@lyra/platform";
import { type Grey, turned } from "../picture/grey.ts";
import { layOut, type Word, wordsIn } from "./ocr-layout.ts";

const MOST_SECONDS = 60;
// Each further language slows every page.
const MOST_LANGUAGES = 3;
// Mean confidence. Print that is upright and in a known language scores over 85, and gibberish under 50.
const SURE = 70;
const GIBBERISH = 55;
const CHINESE_FILE = "https://github.com/tesseract-ocr/tessdata_fast/raw/main/chi_sim.traineddata";

async function tesseract(args: string[], signal?: AbortSignal, input?: Uint8Array): Promise<string> {
  // Its threads spin, and on a busy phone make it many times slower.
  const env = { ...process.env, OMP_THREAD_LIMIT: "1" };
  const running = promisify(execFile)("tesseract", args, {
    env,
    signal,
    timeout: MOST_SECONDS * 1000,
    maxBuffer: 1 << 24,
  });
  running.child.stdin?.on("error", () => {}).end(input);
  return (await running).stdout;
}

/** The installed languages, Chinese and English first, and the folder of their files. */
async function languages(signal?: AbortSignal): Promise<{ known: string; folder: string }> {
  const listed = await tesseract(["--list-langs"], signal);
  const installed: string[] = listed.match(/^(?!osd$|equ$)\w+$/gm) ?? [];
  const usual = ["chi_sim", "eng"].filter((name) => installed.includes(name));
  const known = [...new Set([...usual, ...installed])].slice(0, MOST_LANGUAGES).join("+");
  return { known, folder: /"(.+)"/.exec(listed)?.[1] ?? "its tessdata folder" };
}

/** Words that stand on end count as none: tesseract can read them, but their places are those of the turned page. */
function confidenceOf(words: Word[]): number {
  const letters = words.reduce((sum, { text }) => sum + text.length, 0);
  const level = words.filter(({ text, width, height }) => text.length < 3 || width > height * 0.8);
  return level.reduce((sum, { text, confidence }) => sum + text.length * confidence, 0) / (letters || 1);
}

/** Tries each way up until one reads well. Tesseract's own test for that needs a file that Termux may not have. */
async function bestWords(picture: Grey, known: string, signal?: AbortSignal): Promise<Word[]> {
  let best: Word[] = [];
  for (let turns = 0, page = picture; turns < 4; turns++, page = turned(page)) {
    const pgm = Buffer.concat([Buffer.from(`P5 ${page.width} ${page.height} 255\n`), page.grey]);
    const words = wordsIn(
      await tesseract(["stdin", "stdout", "-l", known, "-c", "tessedit_create_tsv=1"], signal, pgm),
    );
    if (turns === 0 || confidenceOf(words) > confidenceOf(best)) best = words;
    if (confidenceOf(best) >= SURE || (turns === 1 && best.length === 0)) break;
  }
  return best;
}

/** What tesseract reads in a picture, as a passage that says where it came from, or why there is none. */
export async function recognise(picture: Grey, signal?: AbortSignal): Promise<string> {
  try {
    const { known, folder } = await languages(signal);
    const words = await bestWords(picture, known, signal);
    const confidence = confidenceOf(words);
    const chinese = known.includes("chi_sim") ? "" : `: for Chinese, chi_sim.traineddata, from ${CHINESE_FILE}`;
    const advice =
      confidence < SURE ? ` If it is in another language, that language's file must be put in ${folder}${chinese}` : "";
    if (words.length === 0) return "";
    if (confidence < GIBBERISH) return `[tesseract could not read it as ${known}.${advice} ]\n\n`;
    return `[Recognised by tesseract as ${known}, so it may have mistakes${advice ? `.${advice} ` : ":"}]\n${layOut(words)}\n\n`;
  } catch (error) {
    signal?.throwIfAborted();
    return codeOf(error) === "ENOENT"
      ? "[With tesseract installed, its text would be here too. Chinese also needs the file chi_sim.traineddata.]\n\n"
      : "[tesseract could not read it.]\n\n";
  }
}
