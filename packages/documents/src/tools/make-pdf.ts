import { formatBytes, LARGEST_PICTURE } from "@lyra/platform";
import {
  type Effect,
  type FileSource,
  joined,
  LyraError,
  type Plan,
  say,
  type ToolContext,
  type Words,
} from "@lyra/tool-schemas";
import type { Loss, MergeSource } from "../pdf/merge.ts";
import { decodable } from "../picture/prepare.ts";
import type { Dependencies } from "./dependencies.ts";
import { kindOf, load, refuseOver } from "./load.ts";
import { pageRanges } from "./page-ranges.ts";
import { failingAfterYes } from "./private-failure.ts";
import { lossOf, textReader } from "./replacing.ts";

const LARGEST_SOURCE = 2 ** 30;
// These are held in both processes, besides the new PDF.
const LARGEST_PICTURES = 22 << 20;
const SHOWN_FIRST = 12;

interface Source {
  path: string;
  pages?: string;
  rotate?: number;
}

const LOSSES: Record<Loss, (name: string) => Words> = {
  signature: (name) => say`The digital signature of ${name} is not valid in the new file.`,
  form: (name) =>
    say`The form fields of ${name} become fixed text, and the links and comments on their pages are not kept.`,
  bookmarks: (name) => say`The bookmarks of ${name} are not kept.`,
  attachments: (name) => say`The files attached to ${name} are not kept.`,
};

const pageCount = (count: number): Words => (count === 1 ? say`1 page` : say`${count} pages`);

/** A PDF stays on the disk, and a picture becomes a page. */
async function asPdf(
  deps: Dependencies,
  file: FileSource,
  count: number,
  signal: AbortSignal,
): Promise<MergeSource["pdf"]> {
  const kind = await kindOf(file);
  if (kind === "pdf") {
    refuseOver(LARGEST_SOURCE, file, say`Use a command such as qpdf for it.`);
    return file.onDisk();
  }
  if (kind !== "picture")
    throw new LyraError(
      "bad_arguments",
      say`${file.shown} is no PDF and no picture. Save it as a PDF in the app that opens it.`,
    );
  refuseOver(LARGEST_PICTURE, file, say`Make a smaller copy in another app.`);
  const options = { name: file.shown, signal };
  return (await deps.parser()).run("picturePage", { ...(await decodable(await load(file), options)), count }, options);
}

async function stage(
  deps: Dependencies,
  { to, sources }: { to: string; sources: Source[] },
  context: ToolContext,
): Promise<Plan> {
  const { signal, progress } = context;
  const staging = await deps.files.stage(context);
  const target = staging.target(to);
  if (!/\.pdf$/i.test(target.shown)) throw new LyraError("bad_arguments", say`${target.shown} must end in .pdf.`);
  const effects = new Map<string, Effect>();
  const parts: MergeSource[] = [];
  let held = 0;
  let keepsOldPages = false;
  for (const { path, pages, rotate = 0 } of sources) {
    if (rotate % 90 !== 0) throw new LyraError("bad_arguments", `rotate is ${rotate}. Give 90, 180 or 270, clockwise.`);
    const ranges = pages?.trim() ? pageRanges(pages) : undefined;
    const file = await deps.files.source(path, context);
    progress({ done: parts.length, total: sources.length });
    const pdf = await asPdf(deps, file, sources.length, signal);
    effects.set(file.real, file.effect);
    keepsOldPages ||= file.real === target.real && !ranges;
    held += typeof pdf === "string" ? 0 : pdf.length;
    if (held > LARGEST_PICTURES)
      throw new LyraError(
        "too_large",
        say`With ${file.shown} the pictures are over ${formatBytes(LARGEST_PICTURES)}. Make several PDFs.`,
      );
    parts.push({ name: file.shown, pdf, pages: ranges, turns: (((rotate / 90) % 4) + 4) % 4 });
  }
  const merged = await (await deps.parser()).run("merge", parts, { name: target.shown, signal });

  const lines = parts.map(({ name, turns }, at) => {
    const typed = sources[at]?.pages?.trim();
    const taken = typed ? say`${name}: pages ${typed}` : say`${name}: ${pageCount(merged.sources[at]?.pages ?? 0)}`;
    return turns ? say`${taken}, turned ${turns * 90}° clockwise` : taken;
  });
  const losses = parts.flatMap(({ name }, at) => merged.sources[at]?.lost.map((loss) => LOSSES[loss](name)) ?? []);
  const notes = [...new Map(losses.map((note) => [String(note), note])).values()];
  staging.write(target, merged.bytes, {
    details: { text: joined(lines, "\n"), ...(lines.length > SHOWN_FIRST && { lead: SHOWN_FIRST }) },
    readText: keepsOldPages ? undefined : textReader(deps, target),
  });
  const size = say`${pageCount(merged.sources.reduce((sum, { pages }) => sum + pages, 0))}, ${formatBytes(merged.bytes.length)}`;
  const name = deps.files.label(target);
  return staging.plan({
    summary: target.replaces ? say`Replace all of ${name} (${size})` : say`Create ${name} (${size})`,
    notes,
    effects: [...effects.values(), ...(keepsOldPages && notes.length === 0 ? [] : lossOf(target))],
    readsPrivate: deps.files.private,
    result: [`${target.replaces ? "Replaced" : "Created"} ${target.shown} (${size}).`, ...notes].join(" "),
  });
}

export const plan = failingAfterYes(stage);
