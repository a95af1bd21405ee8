import { clip, formatBytes, formatInstant, LARGEST_PICTURE } from "@lyra/platform";
import { LyraError, type PicturePreparer, say, type Tool } from "@lyra/tool-schemas";
import { readItem } from "../disk/item.ts";
import { MAX_TEXT_BYTES, MIB } from "../disk/read.ts";
import { type Area, readPlan, resolve } from "../scope/area.ts";
import { existing, existingFile } from "../scope/expect.ts";
import type { Located } from "../scope/scope.ts";
import { requireText } from "../text/encoding.ts";
import { countLines, endOfLine, startOfLine, withLineEnds } from "../text/lines.ts";
import { fileTool, type Schemas } from "./define.ts";
import { refuseOtherKinds } from "./other-kinds.ts";

const DEFAULT_LINES = 500;
const MAX_PAGE_LENGTH = 128 * 1024;
const MAX_IMAGE_BYTES = 5 * MIB;
const IMAGE_TYPES = Object.entries({
  "image/png": /^\x89PNG/,
  "image/jpeg": /^\xff\xd8\xff/,
  "image/gif": /^GIF8[79]a/,
  "image/webp": /^RIFF.{4}WEBP/s,
});

/** All of a plain file, or `too_large` with the `advice`. */
export function readWhole(located: Located, limit: number, advice = "Use a command for it."): Buffer {
  const { shown, item } = existingFile(located);
  if (item.size <= limit) return readItem(item, limit);
  throw new LyraError("too_large", say`${shown} is ${formatBytes(item.size)}, over ${formatBytes(limit)}.`, {
    instruction: advice,
  });
}

function numberedLines(text: string, first: number, count: number, longest: number): string {
  const total = countLines(text);
  if (total === 0 && first === 1) return "[The file is empty: 0 lines.]";
  if (first > total)
    throw new LyraError("bad_arguments", say`start_line is ${first}, but the file has ${total} line(s).`, {
      instruction: "Start earlier.",
    });
  let [page, next, offset] = ["", first, startOfLine(text, first)];
  for (; next <= total && next < first + count; next++) {
    const line = text.slice(offset, endOfLine(text, offset));
    if (next > first && page.length + line.length > longest) break;
    page += `${next}\t${clip(line, longest)}\n`;
    if (line.length > longest) page += `[Cut: it has ${line.length} characters. Use a command for the rest.]\n`;
    offset += line.length + 1;
  }
  return `${page}[Lines ${first}-${next - 1} of ${total}.${next <= total ? ` Go on with start_line ${next}.` : ""}]`;
}

export function readTools(area: Area, schemas: Schemas, preparePicture?: PicturePreparer): Tool[] {
  return [
    fileTool(schemas.readFile, async (args, context) => {
      const file = resolve(area, context, args.path);
      if (!args.encoding) refuseOtherKinds(area, file);
      const bytes = context.draft
        ? readWhole(file, MAX_TEXT_BYTES)
        : readWhole(file, MIB, `Read it in parts with ${schemas.readFileLines.name}.`);
      const { text } = await requireText(bytes, file.shown, args.encoding);
      return readPlan(area, say`Read`, file, async () => ({ content: text }));
    }),

    fileTool(schemas.readFileLines, async (args, context) => {
      const file = resolve(area, context, args.path);
      if (!args.encoding) refuseOtherKinds(area, file);
      const { text } = await requireText(readWhole(file, MAX_TEXT_BYTES), file.shown, args.encoding);
      const count = args.line_count ?? (context.draft ? Number.POSITIVE_INFINITY : DEFAULT_LINES);
      const longest = context.draft ? Number.POSITIVE_INFINITY : MAX_PAGE_LENGTH;
      const content = numberedLines(withLineEnds(text, "\n"), args.start_line ?? 1, count, longest);
      return readPlan(area, say`Read lines of`, file, async () => ({ content }));
    }),

    fileTool(schemas.getFileInfo, (args, context) => {
      const located = existing(resolve(area, context, args.path, "browse"));
      const { shown, item } = located;
      const content = {
        path: shown,
        kind: item.kind,
        size: item.size,
        modified: formatInstant(new Date(Math.round(item.modified))),
      };
      return readPlan(area, say`Look at`, located, async () => {
        const { contentFacts } = await import("./file-info.ts");
        return { content: { ...content, ...(await contentFacts(located, args.sha256 ?? false, context.signal)) } };
      });
    }),

    fileTool(schemas.viewImage, (args, context) => {
      const file = resolve(area, context, args.path);
      const limit = preparePicture ? LARGEST_PICTURE : MAX_IMAGE_BYTES;
      const bytes = readWhole(file, limit, "Make a smaller copy with a command, and view that.");
      if (preparePicture) {
        return readPlan(area, say`View`, file, async () => {
          const { media, pieces, nextPiece, width, height, note } = await preparePicture(bytes, {
            name: file.shown,
            signal: context.signal,
            verify: true,
            firstPiece: args.offset ?? 0,
          });
          const how = pieces ? `in ${pieces.length} overlapping piece(s) of` : "at";
          const shown = `${file.shown} (${formatBytes(bytes.length)}), shown ${how} ${width}x${height}`;
          const rest = nextPiece && `There is more: go on with offset ${nextPiece}.`;
          return {
            content: [shown, rest, note].filter(Boolean).join(". "),
            media: pieces ?? [{ ...media, name: file.shown }],
          };
        });
      }
      const [mime_type] = IMAGE_TYPES.find(([, start]) => start.test(bytes.toString("latin1", 0, 12))) ?? [];
      if (!mime_type)
        throw new LyraError(
          "bad_arguments",
          say`${file.shown} is not a PNG, JPEG, GIF or WebP picture. Convert it first.`,
        );
      return readPlan(area, say`View`, file, async () => ({
        content: `${file.shown} (${mime_type}, ${formatBytes(bytes.length)})`,
        media: [{ mime_type, data: bytes.toString("base64"), name: file.shown }],
      }));
    }),
  ];
}
