import * as z from "zod";
import { type AppHost, procedure } from "./procedure.ts";

const id = z.string().min(1);
const optional = z.string().optional();

export function dataApi({ lyra, uploads }: AppHost) {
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
  };
}
