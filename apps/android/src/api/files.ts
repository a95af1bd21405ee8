import { posix } from "node:path";
import { contentOf } from "@lyra/runtime/internal";
import { atField, LyraError, say } from "@lyra/tool-schemas";
import * as z from "zod";
import { EDITABLE_BYTES, readPage } from "../text-pages.ts";
import { type AppHost, askInApp, procedure } from "./procedure.ts";

export interface Folder {
  entries: { name: string; kind: string; size?: number; modified?: string }[];
  /** These are there when the list was cut. */
  next_offset?: number;
  note?: string;
}

interface DocumentPart {
  text: string;
  next_offset?: number;
  sheets?: string[];
}

const path = z.string();
const words = z.string().trim().min(1);
const optional = z.string().optional();
const count = z.int().min(0).optional();

export function filesApi({ lyra, owner, runs, uploads, downloads }: AppHost) {
  /** Does the owner's action, and gives the call that `changes/undo` takes back, if it can be. */
  async function undoable(action: () => Promise<unknown>): Promise<{ call?: string }> {
    const newest = (): string | undefined =>
      lyra.changes({ limit: 20 }).find(({ conversation }) => !conversation)?.call;
    const before = newest();
    await action();
    const call = newest();
    return call === before ? {} : { call };
  }
  const act = (...call: Parameters<typeof owner.act>): Promise<{ call?: string }> =>
    undoable(() => contentOf(owner.act(...call)));
  const kindOf = async (path: string): Promise<unknown> =>
    Object((await owner.look("get_file_info", { path })).content).kind;

  /** The tools word this for a model, and `write_file` would replace the file. */
  const taken = (name: string): Error =>
    atField("name", new LyraError("exists", say`${name} already exists. Choose another name.`));
  function atName(name: string): (error: LyraError) => never {
    return (error) => {
      throw error.code === "exists" ? taken(name) : atField("name", error);
    };
  }

  return {
    "files/list": procedure({ path, sort: z.enum(["name", "modified", "size"]).optional(), offset: count }, (args) =>
      contentOf<Folder>(owner.look("list_directory", args)),
    ),
    "files/find": procedure({ path, query: words }, (args) =>
      contentOf<{ matches: string[]; note?: string }>(owner.look("search_files", args)),
    ),
    "files/search": procedure({ path, query: words }, (args) =>
      contentOf<{ results: { path: string; text: string }[]; files: number }>(
        owner.look("search_documents", { ...args, limit: 30 }),
      ),
    ),
    "files/text": procedure(
      { path, page: count, encoding: optional, whole: z.boolean().optional() },
      async ({ path, ...part }) => readPage(await lyra.files().source(path), part),
    ),
    "files/document": procedure({ path, offset: count, sheet: optional, password: optional }, async (args) => {
      const reading = owner.look("read_document", args);
      const { error_detail, media = [] } = await reading;
      if (error_detail?.field === "password") return { locked: true as const };
      return { ...(await contentOf<DocumentPart>(reading)), media };
    }),
    "files/link": procedure({ path }, async ({ path }) => {
      const { real, shown } = await lyra.files().source(path);
      return downloads.offer(real, posix.basename(shown));
    }),

    "files/upload": procedure({ folder: path, name: z.string(), upload: words }, ({ folder, name, upload }) =>
      uploads.use(upload, async (file) => {
        let path = "";
        return { ...(await undoable(async () => (path = await owner.upload(name, { file }, folder)))), path };
      }),
    ),
    "files/create": procedure({ folder: path, name: words, kind: z.enum(["file", "folder"]) }, async (given) => {
      const path = posix.join(given.folder, given.name);
      if (await kindOf(path)) throw taken(given.name);
      const made = given.kind === "file" ? act("write_file", { path, content: "" }) : act("create_folder", { path });
      return { ...(await made.catch(atName(given.name))), path };
    }),
    "files/rename": procedure({ path, name: words }, async ({ path: from, name }) => {
      const to = posix.join(posix.dirname(from), name);
      return { ...(to !== from && (await act("rename_move", { from, to }).catch(atName(name)))), path: to };
    }),
    "files/delete": procedure({ path }, async ({ path }, signal) =>
      (await kindOf(path)) === "folder"
        ? act("change_files", { changes: [{ action: "delete", path }] }, askInApp(runs, signal))
        : act("delete_file_or_folder", { path }, askInApp(runs, signal)),
    ),
    "files/save": procedure(
      { path, text: z.string().max(EDITABLE_BYTES * 2), encoding: optional, version: z.string() },
      async ({ path, text, encoding, version }) => {
        const old = await readPage(await lyra.files().source(path), { encoding, whole: true });
        if (old.version !== version) throw new LyraError("conflict", say`${path} has changed since it was opened.`);
        const lines = (whole: string): string => whole.replace(/\r\n?/g, "\n");
        if (lines(old.text) === lines(text)) return {};
        // An edit keeps the encoding, the byte order mark and the line ends.
        return old.text
          ? act("edit_file", { path, old_content: old.text, new_content: text, encoding })
          : act("append_file", { path, content: text, encoding });
      },
    ),
  };
}
