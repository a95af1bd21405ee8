import { randomBytes } from "node:crypto";
import { escapeLine, foldPath } from "@lyra/platform";
import { type Effect, grantWords, type Plan, type Risk, riskAtMost, spell } from "@lyra/tool-schemas";

/** What a standing rule allows: one action, within one scope, up to the risk that the person saw. */
export interface Grant {
  action: string;
  scope: string;
  risk: Risk;
}

export interface Rule extends Grant {
  id: string;
  created: string;
  /** The one conversation in which it holds. Absent means always. */
  conversation?: string;
}

/** Where standing rules are kept. The gate reads it for every call that would ask. */
export interface RuleStore {
  list(): Rule[];
  add(rule: Rule): void;
}

const SEPARATORS = new Map([
  ["read", "/"],
  ["write", "/"],
  ["delete", "/"],
  ["run", " "],
]);

function within({ action, resource }: Effect, scope: string): boolean {
  const separator = SEPARATORS.get(action);
  return resource === scope || (separator !== undefined && resource.startsWith(scope + separator));
}

/** An effect as rules know it: a deletion, and a command that is tied to its folder, are actions of their own. */
function ruled(effect: Effect): Effect {
  if (effect.deletes) return { ...effect, action: "delete" };
  if (effect.folder === undefined) return effect;
  const resource = `${effect.resource}\n${effect.folder}`;
  return { action: "run-exactly", resource, scope: resource };
}

function allows(rule: Grant, effect: Effect): boolean {
  const wanted = ruled(effect);
  return rule.action === wanted.action && within(wanted, rule.scope);
}

/** Git runs the hooks and programs named under `.git`, so a write there amounts to a command. */
function writesGit({ action, resource }: Effect): boolean {
  return action === "write" && foldPath(resource).split("/").includes(".git");
}

function mayHaveRules({ risk, effects = [] }: Plan): boolean {
  const eligible = (effect: Effect): boolean => !!effect.scope && within(effect, effect.scope) && !writesGit(effect);
  return risk !== "destructive" && effects.length > 0 && effects.every(eligible);
}

/** The rules that would cover all of this plan, or none if any part of it must be asked about each time. */
export function grantsFor(plan: Plan): Grant[] {
  if (!mayHaveRules(plan)) return [];
  const grants = plan.effects.map(ruled).map(({ action, scope = "" }) => ({ action, scope, risk: plan.risk }));
  return [...new Map(grants.map((grant) => [`${grant.action} ${grant.scope}`, grant])).values()];
}

/** Whether `rules` cover every effect of the plan. */
export function covers(rules: Grant[], plan: Plan): boolean {
  const enough = rules.filter((rule) => riskAtMost(plan.risk, rule.risk));
  return mayHaveRules(plan) && plan.effects.every((effect) => enough.some((rule) => allows(rule, effect)));
}

export function makeRule(grant: Grant, conversation?: string): Rule {
  return { id: randomBytes(4).toString("hex"), created: new Date().toISOString(), ...grant, conversation };
}

/** A rule in words, safe to show. */
export function describeGrant(grant: Grant): string {
  return escapeLine(spell(grantWords(grant)));
}

export function rulesInMemory(): RuleStore {
  const rules: Rule[] = [];
  return { list: () => rules, add: (rule) => void rules.push(rule) };
}
