import type { Gate } from "@lyra/approval-audit";
import { clip, fold, messageOf } from "@lyra/platform";
import { type Family, inputJsonSchema, type Tool } from "@lyra/tool-schemas";
import type { AgentOptions } from "./agent-options.ts";
import type { Exchange, ModelRequest, OfferedTool } from "./providers/wire.ts";
import { SMALL_PROMPT, SYSTEM_PROMPT } from "./system-prompt.ts";
import { estimateTokens, fit } from "./tokens.ts";

const MOST_TOOLS = 128;
const SMALL_WINDOW = 16_384;
const INSTRUCTIONS_SHARE = 1 / 6;
const NAMES_SHARE = 1 / 5;
const LOAD_TOOLS = "load_tools";

/** The start of each request. Loading a family only adds tools to it. */
export interface Offer {
  system: string;
  tools: OfferedTool[];
  tokens: number;
  /** The names of the tools that each loaded family added, by its folded name. */
  loaded: Map<string, string[]>;
}

/** What one family adds: tools, or a line on what it holds back. */
interface FamilyOffer {
  family: Family;
  tools: Tool[];
  line?: string;
  /** Those of the tools that were not offered before it was loaded. */
  added?: Tool[];
}

interface Described {
  offered: OfferedTool;
  tokens: number;
}

const namesOf = (tools: { name: string }[]): string => clip(tools.map(({ name }) => name).join(", "), 2000);

/** A tool with only its main arguments, as a small model fills in all that it is shown. */
function shortened(tool: Tool): Tool {
  const schema = inputJsonSchema(tool);
  if (!tool.short && !tool.essential) return tool;
  const required = tool.short?.arguments ?? (schema.required as string[] | undefined) ?? [];
  const properties = Object.fromEntries(
    Object.entries(schema.properties ?? {}).filter(([name]) => required.includes(name)),
  );
  const description = tool.short?.description ?? tool.description;
  return { ...tool, description, input: { type: "object", properties, required } };
}

/** The only families that a model may hear of. */
export async function familiesOn(gate: Gate): Promise<Family[]> {
  const off = (await gate.switchedOff?.()) ?? [];
  return gate.families().filter(({ name }) => !off.includes(name));
}

function describe(tool: Tool): Described {
  const parameters = { type: "object", properties: {}, ...inputJsonSchema(tool) };
  const offered = { name: tool.name, description: tool.description, parameters };
  return { offered, tokens: estimateTokens(JSON.stringify(offered)) };
}

/** A model that picks its tools reads no schema, and of a `spare` tool only the name. */
function describeForPicking(tool: Tool, { everyday }: Family): Described {
  const { offered } = describe(shortened(tool));
  const spare = !tool.essential || !everyday;
  const changes = tool.maxRisk !== "safe" && tool.maxRisk !== "sensitive";
  const tokens = estimateTokens(spare ? `${tool.name}, ` : `${tool.name}${tool.name}${offered.description}`);
  return { offered: { ...offered, spare, changes }, tokens };
}

/**
 * Gives the offer for a conversation's loaded families and window, as the gate's tools now stand. A model that
 * `picksTools` gets every tool that can work, and need load only a family whose tools a server alone knows.
 */
export function createOffering(
  gate: Gate,
  options: Pick<AgentOptions, "system" | "instructions">,
  picksTools = false,
): (loaded: string[], window: number) => Promise<Offer> {
  const { system: base = picksTools ? SMALL_PROMPT : SYSTEM_PROMPT, instructions = "" } = options;
  const described = new WeakMap<Tool, Described>();

  async function familyOffer(family: Family, isLoaded: boolean, isSmall: boolean): Promise<FamilyOffer> {
    const missing = (reason: string): FamilyOffer => ({
      family,
      tools: [],
      line: picksTools || isSmall || family.quiet ? undefined : `${family.name} (unavailable): ${clip(reason, 200)}`,
    });
    const reason = family.unavailable?.();
    if (reason !== undefined) return missing(reason);
    const summary = `${family.name}: ${clip(family.summary, 200)}`;
    if (!family.everyday && !isLoaded && (!picksTools || family.onDemand)) return { family, tools: [], line: summary };
    try {
      const usable = (await gate.tools(family.name)).filter(({ enabled, available }) => enabled && available);
      const tools = usable.map(({ tool }) => tool).filter(({ scriptable }) => scriptable !== "only");
      if (picksTools || (isLoaded && isSmall)) return { family, tools };
      if (isLoaded && (!family.everyday || family.upFront)) {
        const added = tools.filter(({ name }) => !family.everyday || !family.upFront?.includes(name));
        // Its line stays, since a change of the system prompt would void the provider's cache.
        return { family, tools, added, line: summary };
      }
      if (family.upFront)
        return { family, tools: tools.filter(({ name }) => !isSmall && family.upFront?.includes(name)), line: summary };
      const essential = tools.filter((tool) => tool.essential);
      if (!isSmall || essential.length === 0 || essential.length === tools.length) return { family, tools };
      const line = `${family.name}: ${namesOf(tools.filter((tool) => !tool.essential))}`;
      return { family, tools: essential.map(shortened), line };
    } catch (error) {
      return missing(messageOf(error));
    }
  }

  function offerOf(families: FamilyOffer[], loaded: string[], window: number, added: string): Offer {
    const lines = families.flatMap(({ line }) => (line ? [`- ${line}`] : []));
    const byName = new Map<string, Described & { essential?: boolean }>();
    // The loaded families come last and in their order, so that each one leaves the tools before it as they were.
    const rank = ({ family }: FamilyOffer): number => (family.everyday ? -1 : loaded.indexOf(family.name));
    for (const { family, tools } of families.toSorted((a, b) => rank(a) - rank(b))) {
      for (const tool of tools.filter(({ name }) => !byName.has(name))) {
        const known = described.get(tool) ?? (picksTools ? describeForPicking(tool, family) : describe(tool));
        described.set(tool, known);
        byName.set(tool.name, { ...known, essential: picksTools ? !known.offered.spare : tool.essential });
      }
    }
    if (picksTools && lines.length === 0) byName.delete(LOAD_TOOLS);
    const all = [...byName.values()];

    // No summary can make room for tools, so they get only a part of the window, the essential ones first.
    const chosen = new Set<OfferedTool>();
    let room = window * (picksTools ? NAMES_SHARE : 1 / 2);
    let tokens = 0;
    for (const each of all.toSorted((a, b) => Number(!a.essential) - Number(!b.essential))) {
      const cost = picksTools && each.essential ? 0 : each.tokens;
      if (cost > room || (!picksTools && chosen.size === MOST_TOOLS)) continue;
      chosen.add(each.offered);
      room -= cost;
      tokens += each.tokens;
    }
    const offered = all.map((each) => each.offered);
    const leftOut = picksTools ? [] : offered.filter((tool) => !chosen.has(tool));
    const system = [
      base,
      lines.length > 0 &&
        `Families of more tools, ${picksTools ? `for ${LOAD_TOOLS}` : "to load when you need them"}:\n${lines.join("\n")}`,
      leftOut.length > 0 && `Not described, but you may call: ${namesOf(leftOut)}`,
      fit(added.trim(), window * INSTRUCTIONS_SHARE),
    ]
      .filter(Boolean)
      .join("\n\n");
    return {
      system,
      tools: offered.filter((tool) => chosen.has(tool)),
      tokens: tokens + estimateTokens(system),
      loaded: new Map(
        families.flatMap((each) => (each.added ? [[fold(each.family.name), each.added.map(({ name }) => name)]] : [])),
      ),
    };
  }

  let last: { parts: unknown[]; offer: Offer } | undefined;
  return async (loaded, window) => {
    const families = await familiesOn(gate);
    const offers = await Promise.all(
      families.map((family) => familyOffer(family, loaded.includes(family.name), window <= SMALL_WINDOW)),
    );
    const added = typeof instructions === "string" ? instructions : instructions();
    const parts: unknown[] = [window, added, ...loaded];
    for (const { line, tools } of offers) parts.push(line, ...tools);
    if (last?.parts.length !== parts.length || last.parts.some((part, index) => part !== parts[index]))
      last = { parts, offer: offerOf(offers, loaded, window, added) };
    return last.offer;
  };
}

/** Finds the call that loaded each family. The tools of one whose call has been summarised stay at the start. */
export function additionsIn({ tools, turns }: ModelRequest, offer: Offer): ModelRequest["additions"] {
  if (!tools.some(({ name }) => name === LOAD_TOOLS)) return undefined;
  const additions = new Map<Exchange, string[]>();
  if (offer.loaded.size === 0) return additions;
  const left = new Set(tools.map(({ name }) => name));
  for (const call of turns.flatMap((turn) => (turn.role === "user" ? [] : turn.calls))) {
    if (call.name !== LOAD_TOOLS || !call.ok) continue;
    const names = offer.loaded.get(fold(String(call.input.family).trim()))?.filter((name) => left.delete(name));
    if (names?.length) additions.set(call, names);
  }
  return additions;
}
