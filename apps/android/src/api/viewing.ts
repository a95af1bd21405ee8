import { posix } from "node:path";
import { contentOf } from "@lyra/runtime/internal";
import * as z from "zod";
import { isOutsideWorkspace } from "../scopes.ts";
import { readMarkdownPage, readPage } from "../text-pages.ts";
import { type AppHost, procedure } from "./procedure.ts";

const FOLDER_PAGE = 500;
/** How many entries `list_archive` gives at once. */
const ARCHIVE_PAGE = 200;

interface DocumentPart {
  text: string;
  next_offset?: number;
  sheets?: string[];
}

interface ArchivePart {
  entries: { name: string; kind: string; size?: number }[];
  /** Of a long tar it is known only at the end. */
  total?: number;
  next_offset?: number;
}

interface Passages {
  results: { path: string; text: string }[];
  files: number;
  unread?: { path: string }[];
  more_unread?: number;
}

const path = z.string();
const query = z.string().trim().min(1);
const optional = z.string().optional();
const flag = z.boolean().optional();
const fromZero = z.int().min(0).default(0);

/** Looking at the workspace's files, which changes nothing and is not audited. */
export function viewingApi({ lyra, owner, downloads }: AppHost) {
  return {
    "files/list": procedure(
      { path, sort: z.enum(["name", "modified", "size"]).optional(), page: fromZero },
      async ({ path, sort, page: wanted }) => {
        const all = await owner.list(path, sort);
        const pages = Math.max(Math.ceil(all.length / FOLDER_PAGE), 1);
        const page = Math.min(wanted, pages - 1);
        return { entries: all.slice(page * FOLDER_PAGE, (page + 1) * FOLDER_PAGE), page, pages, total: all.length };
      },
    ),
    "files/find": procedure({ path, query }, (args) =>
      contentOf<{ matches: string[]; note?: string }>(owner.look("search_files", args)),
    ),
    "files/search": procedure({ path, query }, (args) =>
      contentOf<Passages>(owner.look("search_documents", { ...args, limit: 30 })),
    ),
    "files/text": procedure(
      { path, page: fromZero, encoding: optional, whole: flag, markdown: flag },
      async ({ path, markdown, ...part }) =>
        (markdown ? readMarkdownPage : readPage)(await lyra.files().source(path), part),
    ),
    "files/document": procedure({ path, offset: fromZero, sheet: optional, password: optional }, async (args) => {
      // A workbook is shown a sheet at a time. The tool takes a sheet's number too, and other documents ignore it.
      const { sheet: wanted = "1", offset } = args;
      const reading = owner.look("read_document", { ...args, sheet: wanted });
      const { error_detail, media = [] } = await reading;
      if (error_detail?.field === "password") return { locked: true as const };
      const part = await contentOf<DocumentPart>(reading);
      return { ...part, offset, sheet: part.sheets?.includes(wanted) ? wanted : part.sheets?.[0], media };
    }),
    "files/archive": procedure({ path, page: fromZero, encoding: optional }, async ({ page, ...args }) => {
      const listing = owner.look("list_archive", { ...args, offset: page * ARCHIVE_PAGE });
      const { entries, total, next_offset } = await contentOf<ArchivePart>(listing);
      return { entries, total, pages: total && Math.ceil(total / ARCHIVE_PAGE), more: !!next_offset };
    }),
    "files/picture": procedure({ path }, async (args) => {
      const { media = [], error_code } = await owner.look("view_image", args);
      return { media, lacksDecoder: error_code === "unavailable" && lyra.places().termux };
    }),
    "files/link": procedure({ path }, async ({ path }) => {
      if (isOutsideWorkspace(lyra, path)) {
        const { kind } = await contentOf<{ kind: string }>(owner.look("global_get_file_info", { path }));
        if (kind === "file") return downloads.offer(path, posix.basename(path));
      }
      const { real, shown } = await lyra.files().source(path);
      return downloads.offer(real, posix.basename(shown));
    }),
  };
}
