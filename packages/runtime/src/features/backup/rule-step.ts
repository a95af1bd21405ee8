import { grantWords, say } from "@lyra/tool-schemas";
import { describe, differences, keyed } from "../../kernel/backup/difference.ts";
import type { ImportOptions, ImportStep } from "../../kernel/backup/section.ts";
import type { Core } from "../../kernel/core.ts";
import { newId } from "../../kernel/store/ids.ts";
import { openRules } from "../../kernel/store/rules.ts";
import type { SavedRule } from "./format.ts";

export function ruleStep(core: Core, rules: SavedRule[], { mode, owner }: ImportOptions): ImportStep {
  const here = core
    .database()
    .all<SavedRule>("SELECT action, scope, risk FROM rules WHERE conversation IS NULL ORDER BY rowid");
  const key = ({ action, scope, risk }: SavedRule): string => JSON.stringify([action, scope, risk]);
  const { changes } = differences(keyed(here, key), keyed(rules, key), mode);
  if (!owner) {
    const added = changes.filter(({ after }) => after).length;
    return {
      lines: [],
      leftOut: added
        ? [
            say`${added === 1 ? say`1 standing rule` : say`${added} standing rules`}, which only the owner's own import restores`,
          ]
        : [],
      apply() {},
    };
  }
  return {
    lines: describe(changes, (rule) => say`standing rule, to run unasked: ${grantWords(rule)}`),
    apply() {
      const sql = "DELETE FROM rules WHERE conversation IS NULL AND (action, scope, risk) = (?, ?, ?)";
      for (const { before, after } of changes) {
        if (before) core.database().run(sql, before.action, before.scope, before.risk);
        if (after) openRules(core).add({ ...after, id: newId(4), created: new Date().toISOString() });
      }
    },
  };
}
