import { joined, LyraError, say } from "@lyra/tool-schemas";
import { normalizeBlocklistEntry } from "@lyra/web-research";
import type { Core } from "../../kernel/core.ts";
import { narrowing, needed, type SettingsCall, type SettingsPart, widening } from "../../kernel/settings/by-chat.ts";
import { openBlocklist, withSubdomains } from "./settings.ts";

const entriesOf = (call: SettingsCall): string[] => withSubdomains(normalizeBlocklistEntry(needed(call, "name")));

export function webSettings(core: Core): SettingsPart {
  const blocklist = openBlocklist(core);
  return {
    shown: () => ({ blocked_sites: blocklist.list() }),
    actions: {
      block_site(call) {
        const entries = entriesOf(call);
        return narrowing({
          summary: say`Block ${entries[0]}`,
          details: say`The web tools will never contact ${joined(entries, " or ")}.`,
          apply: () => `Blocked ${blocklist.add(entries).join(" and ")}.`,
        });
      },
      unblock_site(call) {
        const entries = entriesOf(call).filter((entry) => blocklist.list().includes(entry));
        if (entries.length === 0)
          throw new LyraError("not_found", "That site is not on the blocklist. The show action lists it.");
        return widening({
          summary: say`Unblock ${entries[0]}`,
          details: say`The web tools may contact ${joined(entries, " and ")} again.`,
          apply: () => `Unblocked ${blocklist.remove(entries).join(" and ")}.`,
        });
      },
    },
  };
}
