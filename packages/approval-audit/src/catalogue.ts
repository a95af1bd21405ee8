import { clip, messageOf } from "@lyra/platform";
import { type Family, LyraError, type Tool } from "@lyra/tool-schemas";

export interface ToolStatus {
  tool: Tool;
  enabled: boolean;
  available: boolean;
  /** Why it is not available. */
  reason?: string;
}

/** The tools behind a gate, by family. A family's code is loaded when one of its tools is first wanted. */
export interface Catalogue {
  families(): Family[];
  /** One family's tools as they stand now. Throws `not_found` for no such family, `unavailable` if it cannot load. */
  tools(family: string): Promise<ToolStatus[]>;
  /** Any family's tool by name, or nothing. Throws `unavailable` if a family that may hold it cannot load. */
  find(name: string): Promise<ToolStatus | undefined>;
  /** The families that have no tool switched on, of which a model is told nothing. */
  switchedOff?(): Promise<string[]>;
}

export interface CatalogueOptions {
  /** Tools that are offered from the first request on. */
  tools?: Tool[];
  /** A function is asked each time, for a list that changes. It must give the same object for an unchanged family. */
  families?: Family[] | (() => Family[]);
  /** A tool's switch. Where it gives nothing, the tool is on unless it is `offByDefault`. */
  enabled?(tool: Tool): boolean | undefined;
}

export function createCatalogue(options: CatalogueOptions): Catalogue {
  const given = everydayFamilies(options.tools ?? []);
  const loaded = new WeakMap<Family, Promise<Tool[]>>();

  function families(): Family[] {
    return [...given, ...(typeof options.families === "function" ? options.families() : (options.families ?? []))];
  }

  function load(family: Family): Promise<Tool[]> {
    const loading =
      loaded.get(family) ??
      (async () => family.tools())().catch((cause: unknown) => {
        loaded.delete(family);
        throw new LyraError("unavailable", `The ${family.name} tools could not load: ${messageOf(cause)}`, { cause });
      });
    loaded.set(family, loading);
    return loading;
  }

  function status(tool: Tool, family: Family): ToolStatus {
    const reason = family.unavailable?.() ?? tool.unavailable?.();
    return { tool, enabled: options.enabled?.(tool) ?? !tool.offByDefault, available: reason === undefined, reason };
  }

  return {
    families,
    async tools(name) {
      const family = families().find((candidate) => candidate.name === name);
      if (family) return (await load(family)).map((tool) => status(tool, family));
      const names = families().map((candidate) => candidate.name);
      throw new LyraError("not_found", `There is no family "${clip(name, 80)}". The families are ${names.join(", ")}.`);
    },
    async find(name) {
      const all = families();
      const owners = all.filter(({ prefix }) => prefix !== undefined && name.startsWith(prefix));
      // The everyday ones first, so that a call to one of their tools loads nothing else.
      const others = all
        .filter(({ prefix }) => prefix === undefined)
        .sort((a, b) => Number(!a.everyday) - Number(!b.everyday));
      const failures: unknown[] = [];
      for (const family of [...owners, ...others]) {
        // A family that cannot load must not stand in the way of another's tool.
        const tools = await load(family).catch((error: unknown) => void failures.push(error));
        const tool = tools?.find((candidate) => candidate.name === name);
        if (tool) return status(tool, family);
      }
      if (failures.length) throw failures[0];
      return undefined;
    },
  };
}

function everydayFamilies(tools: Tool[]): Family[] {
  const twice = tools.find((tool, index) => tools.findIndex(({ name }) => name === tool.name) !== index);
  if (twice) throw new LyraError("exists", `Two tools are named ${twice.name}. Rename one of them.`);
  const groups = Map.groupBy(tools, (tool) => tool.family);
  return [...groups].map(([name, members]) => ({ name, summary: name, everyday: true, tools: () => members }));
}
