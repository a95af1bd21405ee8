import * as z from "zod";
import { type AppHost, procedure } from "./procedure.ts";

const id = z.string().min(1);
const optional = z.string().optional();

export function dataApi({ lyra, uploads }: AppHost) {
  const { memories } = lyra;
  return {
    "memories/list": procedure({}, () => memories.list().toReversed()),
    "memories/save": procedure({ id: optional, content: id }, ({ id, content }) =>
      id ? memories.update(id, { content }) : memories.save({ content }),
    ),
    "memories/delete": procedure({ id }, ({ id }) => memories.delete(id)),

    "skills/list": procedure({}, async () => (await lyra.skills()).list()),
    "skills/add": procedure({ zip: id, replace: z.boolean() }, ({ zip, replace }) =>
      uploads.use(zip, async (file) => (await lyra.skills()).add(file, { replace })),
    ),
    "skills/remove": procedure({ id }, async ({ id }) => (await lyra.skills()).remove(id)),
  };
}
