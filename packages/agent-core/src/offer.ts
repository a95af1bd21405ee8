import type { Gate } from "@lyra/approval-audit";
import { clip, messageOf } from "@lyra/platform";
import { type Family, inputJsonSchema, type Tool } from "@lyra/tool-schemas";
import type { AgentOptions } from "./agent-options.ts";
import { shortened } from "./menu.ts";
import type { OfferedTool } from "./providers/wire.ts";
import { SYSTEM_PROMPT } from "./system-prompt.ts";
import { estimateTokens, fit } from "./tokens.ts";

const MOST_TOOLS = 128;
const SMALL_WINDOW = 16_384;
const INSTRUCTIONS_SHARE = 1 / 6;

/** The start of each request, which changes only when a family is loaded or a switch is turned. */
export interface Offer {
  system: string;
  tools: OfferedTool[];
  tokens: number;
}

/** What one family adds: tools, or a line on what it holds back. */
interface Share {
  tools: Tool[];
  line?: string;
}

const namesOf = (tools: Tool[]): string => clip(tools.map(({ name }) => name).join(", "), 2000);

/** Gives the offer for a conversation's loaded families and window, as the gate's tools now stand. */
export function createOffering(
  gate: Gate,
  { system: base = SYSTEM_PROMPT, instructions = "" }: Pick<AgentOptions, "system" | "instructions">,
): (loaded: string[], window: number) => Promise<Offer> {
  const described = new WeakMap<Tool, { offered: OfferedTool; tokens: number }>();

  function describe(tool: Tool): { offered: OfferedTool; tokens: number } {
    let known = described.get(tool);
    if (!known) {
      const parameters = { type: "object", properties: {}, ...inputJsonSchema(tool) };
      const offered = { name: tool.name, description: tool.description, parameters };
      known = { offered, tokens: estimateTokens(JSON.stringify(offered)) };
      described.set(tool, known);
    }
    return known;
  }

  async function shareOf(family: Family, isLoaded: boolean, isSmall: boolean): Promise<Share> {
    const missing = (reason: string): Share => ({
      tools: [],
      line: isSmall || family.quiet ? undefined : `${family.name} (unavailable): ${clip(reason, 200)}`,
    });
    const reason = family.unavailable?.();
    if (reason !== undefined) return missing(reason);
    const summary = `${family.name}: ${clip(family.summary, 200)}`;
    if (!family.everyday && !isLoaded) return { tools: [], line: summary };
    try {
      const usable = (await gate.tools(family.name)).filter(({ enabled, available }) => enabled && available);
      const tools = usable.map(({ tool }) => tool);
      if (family.upFront && !isLoaded)
        return { tools: tools.filter(({ name }) => !isSmall && family.upFront?.includes(name)), line: summary };
      const essential = tools.filter((tool) => tool.essential);
      if (!isSmall || isLoaded || essential.length === 0 || essential.length === tools.length) return { tools };
      const line = `${family.name}: ${namesOf(tools.filter((tool) => !tool.essential))}`;
      return { tools: essential.map(shortened), line };
    } catch (error) {
      return missing(messageOf(error));
    }
  }

  /** No summary can make room for tools, so they get at most half of the window, the essential ones first. */
  function choose(all: Tool[], window: number): { chosen: Set<Tool>; tokens: number } {
    const chosen = new Set<Tool>();
    let tokens = 0;
    for (const tool of all.toSorted((a, b) => Number(!a.essential) - Number(!b.essential))) {
      if (chosen.size === MOST_TOOLS || tokens + describe(tool).tokens > window / 2) continue;
      chosen.add(tool);
      tokens += describe(tool).tokens;
    }
    return { chosen, tokens };
  }

  function offerOf(shares: Share[], window: number, added: string): Offer {
    const byName = new Map<string, Tool>();
    for (const tool of shares.flatMap((share) => share.tools)) if (!byName.has(tool.name)) byName.set(tool.name, tool);
    const all = [...byName.values()];
    const { chosen, tokens } = choose(all, window);
    const tools = all.filter((tool) => chosen.has(tool)).map((tool) => describe(tool).offered);
    const lines = shares.flatMap(({ line }) => (line ? [`- ${line}`] : []));
    const system = [
      base,
      lines.length > 0 && `Families of more tools, to load when you need them:\n${lines.join("\n")}`,
      all.length > tools.length &&
        `Not described, but you may call: ${namesOf(all.filter((tool) => !chosen.has(tool)))}`,
      fit(added.trim(), window * INSTRUCTIONS_SHARE),
    ]
      .filter(Boolean)
      .join("\n\n");
    return { system, tools, tokens: tokens + estimateTokens(system) };
  }

  let last: { parts: unknown[]; offer: Offer } | undefined;
  return async (loaded, window) => {
    // The loaded families come last and in their order, so that each one leaves the tools before it as they were.
    const rank = (family: Family): number => (family.everyday ? -1 : loaded.indexOf(family.name));
    const off = (await gate.switchedOff?.()) ?? [];
    const families = gate
      .families()
      .filter(({ name }) => !off.includes(name))
      .toSorted((a, b) => rank(a) - rank(b));
    const shares = await Promise.all(
      families.map((family) => shareOf(family, loaded.includes(family.name), window <= SMALL_WINDOW)),
    );
    const added = typeof instructions === "string" ? instructions : instructions();
    const parts: unknown[] = [window, added];
    for (const { line, tools } of shares) parts.push(line, ...tools);
    if (last?.parts.length !== parts.length || last.parts.some((part, index) => part !== parts[index]))
      last = { parts, offer: offerOf(shares, window, added) };
    return last.offer;
  };
}
