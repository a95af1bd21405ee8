import { escapeLine } from "@lyra/platform";
import type { ToolRow } from "@lyra/runtime";
import { hangingIndent } from "../terminal/layout.ts";

/** The tools by family: those that are on, those that are off, and those that cannot work here, with the reason. */
export function toolList(tools: ToolRow[], width: number): string[] {
  return [...Map.groupBy(tools, (tool) => tool.family)].flatMap(([family, members]) => {
    const states = Map.groupBy(members, ({ enabled, reason }) => (!enabled ? "off" : (reason ?? "on")));
    const rows = [...states].flatMap(([state, group]) => {
      const names = escapeLine(group.map(({ name }) => name).join(", "));
      if (state === "on" || state === "off") return hangingIndent(`  ${state.padEnd(4)}`, names, width);
      return hangingIndent("  n/a ", `${names}\n(${escapeLine(state)})`, width);
    });
    return [escapeLine(family), ...rows];
  });
}
