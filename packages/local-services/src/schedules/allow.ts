import { escapeLine } from "@lyra/platform";
import { mapContent, say, type Words } from "@lyra/tool-schemas";

/** What a task's runs may do unasked. Stored folders are real absolute paths. */
export interface Allow {
  read?: string[];
  write?: string[];
  /** Only tools whose highest risk is `sensitive`. */
  tools?: string[];
}

const KINDS = ["read", "write", "tools"] as const;

/** Changes each list. Repeats and empty lists are dropped, and nothing is given if all are empty. */
export function mapAllow(
  allow: Allow | undefined,
  change: (list: string[], kind: keyof Allow) => string[],
): Allow | undefined {
  const lists = KINDS.map((kind) => [kind, [...new Set(change(allow?.[kind] ?? [], kind))]] as const);
  const filled = lists.filter(([, list]) => list.length > 0);
  return filled.length ? Object.fromEntries(filled) : undefined;
}

/** Each grant in words, safe to show. */
export function describeAllow({ read = [], write = [], tools = [] }: Allow = {}): Words[] {
  return [
    ...read.map((folder) => say`read files under ${folder}`),
    ...write.map((folder) => say`write files under ${folder}`),
    ...tools.map((name) => say`use ${name}`),
  ].map((line) => mapContent(line, escapeLine));
}
