// To the person, a conversation and its branches are one.
import { LyraError, say } from "@lyra/tool-schemas";
import * as z from "zod";
import { type AppHost, procedure } from "./procedure.ts";

const id = z.string().min(1);
const limit = z.int().min(1);

export function conversationsApi({ lyra: { history } }: AppHost) {
  function withVersions<Info extends { id: string; running: boolean }>(info: Info): Info & { versions: string[] } {
    const versions = history.versions(info.id);
    return { ...info, versions, running: versions.some((version) => history.get(version).running) };
  }

  return {
    "conversations/list": procedure({ limit }, ({ limit }) => history.list({ limit, grouped: true }).map(withVersions)),
    "conversations/search": procedure(
      { query: z.string().trim().min(1), limit: limit.optional() },
      ({ query, limit }) => history.find(query, { limit, grouped: true }).map(withVersions),
    ),
    "conversations/rename": procedure({ id, title: z.string() }, ({ id, title }) => {
      for (const version of history.versions(id)) history.rename(version, title);
    }),
    "conversations/delete": procedure({ id }, ({ id }) => {
      const { versions, running } = withVersions(history.get(id));
      if (running) throw new LyraError("conflict", say`That conversation is at work. Stop it first.`);
      // Branches first, so that what a kill leaves is still one conversation.
      for (const version of versions.reverse()) history.delete(version);
    }),
  };
}
