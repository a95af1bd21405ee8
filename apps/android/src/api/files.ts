import { posix } from "node:path";
import { splitExtension } from "@lyra/platform";
import { contentOf } from "@lyra/runtime/internal";
import { atField, LyraError, say } from "@lyra/tool-schemas";
import * as z from "zod";
import { undoStates } from "../reversible.ts";
import { EDITABLE_BYTES, readPage } from "../text-pages.ts";
import { type AppHost, askInApp, procedure } from "./procedure.ts";

const path = z.string();
const words = z.string().trim().min(1);
const optional = z.string().optional();
const text = z.string().max(EDITABLE_BYTES * 2);

/** What the owner changes by hand on the Files screen. */
export function filesApi({ lyra, owner, runs, uploads }: AppHost) {
  /** Does the owner's action, and gives the call that `files/undo` takes back, if it can be. */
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

  /** `stem` and `extension`, with a number between them if that name is taken. */
  async function unused(stem: string, extension = ""): Promise<string> {
    let path = stem + extension;
    for (let count = 2; await kindOf(path); count++) path = `${stem} (${count})${extension}`;
    return path;
  }

  /** The tools word this for a model, and `write_file` would replace the file. */
  const taken = (name: string): Error =>
    atField("name", new LyraError("exists", say`${name} already exists. Choose another name.`));
  function atName(name: string): (error: LyraError) => never {
    return (error) => {
      throw error.code === "exists" ? taken(name) : atField("name", error);
    };
  }

  return {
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
      { path, text, encoding: optional, version: z.string() },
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
    "files/save-new": procedure(
      { path, text, form: z.object({ encoding: optional, byteOrderMark: z.boolean(), crlf: z.boolean() }) },
      async ({ path: gone, text, form: { encoding, byteOrderMark, crlf } }) => {
        const { stem, extension } = splitExtension(gone);
        const path = await unused(stem, extension);
        const content = (byteOrderMark ? "\uFEFF" : "") + (crlf ? text.replace(/\r?\n/g, "\r\n") : text);
        return { ...(await act("append_file", { path, content, encoding })), path };
      },
    ),
    "files/undo": procedure({ calls: z.array(words).min(1) }, async ({ calls }, signal) => {
      // The sheet says which files have changed since, and stay.
      await contentOf(lyra.undo({ calls, unchanged: true }, askInApp(runs, signal)));
      const states = undoStates(lyra);
      return { partly: calls.some((call) => states.get(call)?.undo || states.get(call)?.stayed) };
    }),
    "files/unpack": procedure({ path, encoding: optional }, async (args) => {
      const to = await unused(splitExtension(args.path).stem);
      return { ...(await act("extract_archive", { ...args, to })), path: to };
    }),
  };
}
