import { posix } from "node:path";
import { contentOf } from "@lyra/runtime/internal";
import * as z from "zod";
import { lookAt, sourceAt } from "../scopes.ts";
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

export interface Passages {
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

/** Looking at the workspace's files, or at one in shared storage, which changes nothing and is not audited. */
export function viewingApi(host: AppHost) {
  const { lyra, owner, downloads } = host;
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
      async ({ path, markdown, ...part }) => (markdown ? readMarkdownPage : readPage)(await sourceAt(host, path), part),
    ),
    "files/document": procedure({ path, offset: fromZero, sheet: optional, password: optional }, async (args) => {
      // A workbook is shown a sheet at a time. The tool takes a sheet's number too, and other documents ignore it.
      const { sheet: wanted = "1", offset } = args;
      const reading = lookAt(host, "read_document", { ...args, sheet: wanted });
      const { error_detail, media = [] } = await reading;
      if (error_detail?.field === "password") return { locked: true as const };
      const part = await contentOf<DocumentPart>(reading);
      return { ...part, offset, sheet: part.sheets?.includes(wanted) ? wanted : part.sheets?.[0], media };
    }),
    "files/archive": procedure({ path, page: fromZero, encoding: optional }, async ({ page, ...args }) => {
      const listing = lookAt(host, "list_archive", { ...args, offset: page * ARCHIVE_PAGE });
      const { entries, total, next_offset } = await contentOf<ArchivePart>(listing);
      return { entries, total, pages: total && Math.ceil(total / ARCHIVE_PAGE), more: !!next_offset };
    }),
    "files/picture": procedure({ path, waiting: optional }, async (args) => {
      const viewing = lookAt(host, "view_image", args);
      const { media = [], error_code } = await viewing;
      const lacksDecoder = error_code === "unavailable" && !args.waiting && lyra.places().termux;
      if (!lacksDecoder) await contentOf(viewing);
      return { media, lacksDecoder };
    }),
    "files/link": procedure({ path }, async ({ path }) => {
      const { real, shown } = await sourceAt(host, path);
      return downloads.offer(real, posix.basename(shown));
    }),
  };
}
