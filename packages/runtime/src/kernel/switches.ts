import type { Gate, ToolStatus } from "@lyra/approval-audit";
import { clip } from "@lyra/platform";
import { LyraError, type Risk } from "@lyra/tool-schemas";
import type { Core } from "./core.ts";
import type { Settings } from "./settings/schema.ts";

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
  /** The tools of these families that are on and can work here. No other family is loaded. */
  usable(families: string[]): Promise<string[]>;
  /**
   * Turns a tool or a whole family on or off, at once and for every process. Gives the tools that it set. A family that
   * was off comes back as it was; switching on one that is partly on switches on the rest.
   */
  set(toolOrFamily: string, enabled: boolean): Promise<string[]>;
}

/** Every family's tools. One that cannot load is left out, and says why when one of its tools is called. */
export async function allTools(gate: Gate): Promise<ToolStatus[]> {
  const families = gate.families().filter(({ onDemand }) => !onDemand);
  return (await Promise.all(families.map(({ name }) => gate.tools(name).catch(() => [])))).flat();
}

/** The families with no tool on. One is loaded only if a tool's own switch, or its default, may decide that. */
export async function familiesOff(gate: Gate, { tools, families }: Settings): Promise<string[]> {
  const all = gate.families();
  const isRemote = (tool: string): boolean =>
    all.some(({ onDemand, prefix }) => onDemand && prefix && tool.startsWith(prefix));
  const inDoubt = new Set(all.filter(({ offByDefault }) => offByDefault).map(({ name }) => name));
  for (const tool of Object.keys(tools).filter((name) => !isRemote(name)))
    inDoubt.add((await gate.find(tool).catch(() => undefined))?.tool.family ?? "");
  const off: string[] = [];
  for (const { name, onDemand, prefix = "" } of all) {
    if (inDoubt.has(name)) {
      const members = await gate.tools(name).catch(() => []);
      if (members.length > 0 && !members.some(({ enabled }) => enabled)) off.push(name);
    } else if (families[name] === false) {
      if (!onDemand || !Object.keys(tools).some((tool) => tools[tool] && tool.startsWith(prefix))) off.push(name);
    }
  }
  return off;
}

export function openSwitches({ settings }: Pick<Core, "settings">, gate: () => Gate): Switches {
  async function list(): Promise<ToolRow[]> {
    // A broken file must be reported as that, and not as a list with nothing in it.
    settings.read();
    return (await allTools(gate())).map(({ tool, enabled, available, reason }) => {
      const { name, family, description, maxRisk = "destructive" } = tool;
      return { name, family, enabled, available, reason, description, max_risk: maxRisk };
    });
  }

  return {
    list,
    async usable(names) {
      const families = gate()
        .families()
        .filter((family) => names.includes(family.name) && !family.unavailable?.());
      const tools = await Promise.all(
        families.map(({ name }) =>
          gate()
            .tools(name)
            .catch(() => []),
        ),
      );
      return tools.flat().flatMap(({ tool, enabled, available }) => (enabled && available ? tool.name : []));
    },
    async set(typed, enabled) {
      const rows = await list();
      const isTyped = (name: string): boolean => name.toLowerCase() === typed.trim().toLowerCase();
      const tool = rows.find((row) => row.name === typed) ?? rows.find((row) => isTyped(row.name));
      if (tool) {
        settings.set(["tools", tool.name], enabled);
        return [tool.name];
      }
      const family = gate()
        .families()
        .find(({ name }) => isTyped(name))?.name;
      if (!family)
        throw new LyraError("not_found", `There is no tool or family "${clip(typed, 80)}".`, {
          next: { topic: "list-tools" },
        });
      const members = rows.filter((row) => row.family === family);
      const off = members.filter((row) => !row.enabled).map(({ name }) => name);
      const before = settings.read();
      // What was off while others were on is the owner's choice, and outlasts the family being off for a while.
      const remembered = members.map(({ name }) => name).filter((name) => before.tools[name] === false);
      const wasOff = before.families[family] === false;
      const chosen = wasOff ? remembered : enabled ? [] : off;
      const staysOff = chosen.length < members.length ? chosen : [];
      settings.update(({ tools, families }) => ({
        tools: Object.fromEntries([
          ...Object.entries(tools).filter(([tool]) => !members.some(({ name }) => name === tool)),
          ...staysOff.map((name) => [name, false]),
        ]),
        families: { ...families, [family]: enabled },
      }));
      return members.map(({ name }) => name).filter((name) => !enabled || !staysOff.includes(name));
    },
  };
}
