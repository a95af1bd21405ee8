import type { Rule, RuleStore } from "@lyra/approval-audit";
import { clip } from "@lyra/platform";
import { LyraError, say } from "@lyra/tool-schemas";
import type { Core } from "../core.ts";

/** The standing rules. Only an answer to a request makes one. */
export interface Rules {
  list(): Rule[];
  revoke(id: string): void;
}

export function openRules({ database }: Pick<Core, "database">): Rules & RuleStore {
  return {
    list: () =>
      database()
        .all<Rule>("SELECT * FROM rules ORDER BY rowid")
        .map((rule) => ({ ...rule, conversation: rule.conversation ?? undefined })),
    add({ id, created, action, scope, risk, conversation = null }) {
      // "For this conversation", said of a lone call, would otherwise hold for every later lone call.
      if (conversation === "") return;
      database().run(
        `INSERT INTO rules SELECT ?1, ?2, ?3, ?4, ?5, ?6
         WHERE NOT EXISTS (SELECT 1 FROM rules WHERE (action, scope, risk, conversation) IS (?3, ?4, ?5, ?6))`,
        ...[id, created, action, scope, risk, conversation],
      );
    },
    revoke(id) {
      if (database().run("DELETE FROM rules WHERE id = ?", id.trim().toLowerCase())) return;
      throw new LyraError("not_found", say`There is no rule "${clip(id, 40)}".`, { next: { topic: "list-rules" } });
    },
  };
}
