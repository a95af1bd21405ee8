import type { Gate, ToolStatus } from "@lyra/approval-audit";
import { LyraError, type Risk } from "@lyra/tool-schemas";
import { clip, hint } from "@lyra/tool-schemas/internal";
import type { Core } from "./core.ts";

export interface ToolRow {
  name: string;
  family: string;
  enabled: boolean;
  available: boolean;
  /** Why it cannot work here, and what mends that. */
  reason?: string;
  description: string;
  max_risk: Risk;
}

export interface Switches {
  /** Every tool, by family. */
  list(): Promise<ToolRow[]>;
  /** Turns a tool or a whole family on or off, at once and for every process. Gives the tools that it set. */
  set(toolOrFamily: string, enabled: boolean): Promise<string[]>;
}

/** Every family's tools. One that cannot load is left out, and says why when one of its tools is called. */
export async function allTools(gate: Gate): Promise<ToolStatus[]> {
  const families = gate.families().filter(({ onDemand }) => !onDemand);
  return (await Promise.all(families.map(({ name }) => gate.tools(name).catch(() => [])))).flat();
}

export function openSwitches(core: Core, gate: () => Gate): Switches {
  async function list(): Promise<ToolRow[]> {
    // A broken file must be reported as that, and not as a list with nothing in it.
    core.settings.read();
    return (await allTools(gate())).map(({ tool, enabled, available, reason }) => {
      const { name, family, description, maxRisk = "destructive" } = tool;
      return { name, family, enabled, available, reason, description, max_risk: maxRisk };
    });
  }

  return {
    list,
    async set(typed, enabled) {
      const rows = await list();
      const isTyped = (name: string): boolean => name.toLowerCase() === typed.trim().toLowerCase();
      const tool = rows.find((row) => row.name === typed) ?? rows.find((row) => isTyped(row.name));
      if (tool) {
        core.settings.set(["tools", tool.name], enabled);
        return [tool.name];
      }
      const family = gate()
        .families()
        .find(({ name }) => isTyped(name))?.name;
      if (!family)
        throw new LyraError("not_found", `There is no tool or family "${clip(typed, 80)}".${hint("list-tools")}`);
      const members = rows.filter((row) => row.family === family).map((row) => row.name);
      core.settings.update(({ tools, families }) => ({
        tools: Object.fromEntries(Object.entries(tools).filter(([name]) => !members.includes(name))),
        families: { ...families, [family]: enabled },
      }));
      return members;
    },
  };
}
