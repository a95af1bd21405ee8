import fs from "node:fs/promises";
import os from "node:os";
import path from "node:path";
import { contentOf } from "@lyra/runtime/internal";
import { LyraError } from "@lyra/tool-schemas";
import * as z from "zod";
import { type AppHost, inTheSheet, procedure } from "./procedure.ts";

const id = z.string().min(1);
const optional = z.string().optional();
const place = { account: optional, passphrase: optional };

/** Lends an uploaded zip to something that takes a path. */
async function withZip<Result>(name: string, data: string, use: (file: string) => Promise<Result>): Promise<Result> {
  const folder = await fs.mkdtemp(path.join(os.tmpdir(), "lyra-"));
  try {
    const file = path.join(folder, `${path.parse(name).name}.zip`);
    await fs.writeFile(file, data, "base64");
    return await use(file);
  } catch (error) {
    // The owner knows the file by its name, and not by where it was lent.
    if (error instanceof LyraError) error.message = error.message.replaceAll(folder + path.sep, "");
    throw error;
  } finally {
    await fs.rm(folder, { recursive: true, force: true });
  }
}

export function dataApi({ lyra, runs, uploads }: AppHost) {
  const { memories } = lyra;
  const zip = z.object({ name: z.string().max(200), data: z.base64() });
  return {
    "memories/list": procedure({}, () => memories.list().toReversed()),
    "memories/save": procedure({ id: optional, content: id }, ({ id, content }) =>
      id ? memories.update(id, { content }) : memories.save({ content }),
    ),
    "memories/delete": procedure({ id }, ({ id }) => memories.delete(id)),

    "skills/list": procedure({}, async () => (await lyra.skills()).list()),
    "skills/add": procedure({ zip: z.union([zip, id]), replace: z.boolean() }, async ({ zip, replace }) => {
      const upload =
        typeof zip === "string" ? zip : await uploads.receive(zip.name, 0, [Buffer.from(zip.data, "base64")]);
      return uploads.use(upload, async (file) => (await lyra.skills()).add(file, { replace }));
    }),
    "skills/remove": procedure({ id }, async ({ id }) => (await lyra.skills()).remove(id)),

    "backup/export": procedure(place, async (to, signal) =>
      contentOf<{ path: string }>(
        (await lyra.backup()).export(to, { ...inTheSheet(runs, signal), approveUpTo: "changes" }),
      ),
    ),
    "backup/import": procedure(
      { from: z.union([zip, id]), mode: z.enum(["merge", "replace"]), ...place },
      async ({ from, ...how }, signal) => {
        const backup = await lyra.backup();
        const restore = (path: string): Promise<{ left_out: string[]; warning?: string }> =>
          contentOf(backup.import({ ...how, path }, inTheSheet(runs, signal)));
        return typeof from === "string" ? restore(from) : withZip(from.name, from.data, restore);
      },
    ),
  };
}
