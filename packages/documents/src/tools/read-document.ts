import { clip } from "@lyra/platform";
import { type Plan, say, type ToolContext } from "@lyra/tool-schemas";
import { prepare } from "../picture/prepare.ts";
import { read, readAll } from "../read/read.ts";
import type { Dependencies } from "./dependencies.ts";
import { kindOf, LARGEST_DOCUMENT, load, refuseOver } from "./load.ts";
import { pageRanges } from "./page-ranges.ts";

const MOST_SHEET_NAMES = 200;

interface Arguments {
  path: string;
  offset?: number;
  pages?: string;
  sheet?: string;
  password?: string;
  picture?: string;
}

export async function plan(deps: Dependencies, args: Arguments, context: ToolContext): Promise<Plan> {
  const { signal } = context;
  const { offset, password } = args;
  const pages = args.pages?.trim() ? pageRanges(args.pages) : undefined;
  const sheet = args.sheet || undefined;
  const file = await deps.files.source(args.path, context);
  refuseOver(LARGEST_DOCUMENT, file);
  return file.readPlan(say`Read`, async () => {
    const [parser, path] = await Promise.all([deps.parser(), file.onDisk()]);
    // The model may give the whole mark.
    const number = /\d+(\.\d+)?/.exec(args.picture ?? "")?.[0] ?? clip(args.picture?.trim() ?? "", 40);
    if (number) {
      const request = { file: path, number, pages, sheet, password };
      const picture = await parser.run("findPicture", request, { name: file.shown, signal });
      const name = `Picture ${number} of ${file.shown}`;
      const { media, pieces, nextPiece, ...size } = await prepare(deps.parser, picture, {
        name,
        signal,
        firstPiece: offset ?? 0,
      });
      return { content: { picture: number, ...size, next_offset: nextPiece }, media: pieces ?? [{ ...media, name }] };
    }
    if ((await kindOf(file)) === "picture")
      return (await import("../read/photo.ts")).readPhoto(deps.parser, await load(file), {
        name: file.shown,
        signal,
        offset,
      });
    const options = { name: file.shown, signal, offset, pages, sheet, password, drawScans: true };
    const found = await (context.draft ? readAll : read)(parser, { file: path, length: file.size }, options);
    const { text, next_offset, pages: total_pages, sheets, note, media } = found;
    const fields = Object.entries({ text, next_offset, total_pages, sheets: sheets?.slice(0, MOST_SHEET_NAMES), note });
    return { content: Object.fromEntries(fields.filter(([, value]) => value !== undefined)), media };
  });
}
