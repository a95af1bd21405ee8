import type { Effect, Plan } from "@lyra/tool-schemas";
import { expect, test } from "vitest";
import { noteTool } from "../test/note-tool.ts";
import { createGate, describeGrant } from "./index.ts";
import { covers, grantsFor } from "./rules.ts";

const write = (resource: string, scope = "/w/docs"): Effect => ({ action: "write", resource, scope });
const run = (resource: string, scope?: string): Effect => ({ action: "run", resource, scope });
const exactly = (text: string, folder = "/w"): Effect => ({ ...run(`local ${text}`, `local ${text}`), folder });
const deletion: Effect = { ...write("/w/docs/a"), deletes: true };
const port = (at: number): Effect => ({
  action: "connect-private",
  resource: `::1 port ${at}`,
  scope: `::1 port ${at}`,
});
const plan = (risk: Plan["risk"], ...effects: Effect[]) => ({ risk, effects }) as Plan;

const rules = [
  ...grantsFor(plan("changes", write("/w/docs/a"))),
  ...grantsFor(plan("sensitive", run("local wc a", "local wc"), run("local git log", "local git log"))),
];

test.each([
  ["a deeper file", plan("changes", write("/w/docs/x/b", "/w/docs/x")), true],
  ["the same program with other words", plan("sensitive", run("local wc -l b", "local wc")), true],
  ["a folder with the same start", plan("changes", write("/w/docs2/a", "/w/docs2")), false],
  ["a move with one end outside", plan("changes", write("/w/docs/a"), write("/w/a", "/w")), false],
  ["a destructive call", plan("destructive", write("/w/docs/a")), false],
  ["a write under .git", plan("changes", write("/w/docs/.GIT/hooks/pre-commit")), false],
  ["a redirection", plan("changes", run("local wc a", "local wc"), write("/out", "/")), false],
  ["another subcommand", plan("sensitive", run("local git show", "local git show")), false],
  ["a program with the same start", plan("sensitive", run("local wcx", "local wcx")), false],
  ["another channel", plan("sensitive", run("ssh:nas wc a", "ssh:nas wc")), false],
  ["options that raise the risk", plan("changes", run("local git log --output=x", "local git log")), false],
  ["an effect that allows no rule", plan("sensitive", run("local wc $x")), false],
  ["a plan with no effects", plan("changes"), false],
])("rules cover %s: %j %s", (_name, given, covered) => {
  expect(covers(rules, given)).toBe(covered);
});

test("no rule is offered unless every effect allows one", () => {
  expect(grantsFor(plan("changes", write("/w/docs/a"), run("local sh x")))).toEqual([]);
  expect(grantsFor(plan("changes", write("/w/.git/config", "/w/.git")))).toEqual([]);
  expect(grantsFor(plan("destructive", write("/w/docs/a")))).toEqual([]);
});

test("rules read as plain words", () => {
  expect(rules.map(describeGrant).slice(0, 2)).toEqual([
    "Create, change and move, but not delete, anything under /w/docs",
    "Run “wc” with any arguments that only read, in any folder (local)",
  ]);
  expect(grantsFor(plan("changes", exactly("rm '{}'"), deletion, port(81))).map(describeGrant)).toEqual([
    "Run exactly “rm '{}'” in /w (local)",
    "Delete anything under /w/docs",
    "Contact the private address ::1, port 81",
  ]);
});

const held = (action: string, scope: string) => [{ action, scope, risk: "changes" as const }];
const from = (effect: Effect) => grantsFor(plan("changes", effect));

test.each([
  ["the same command there", from(exactly("rm a")), exactly("rm a"), true],
  ["more words", from(exactly("rm a")), exactly("rm a b"), false],
  ["another folder", from(exactly("rm a")), exactly("rm a", "/w/sub"), false],
  ["its own words, for a rule without a folder", held("run", "local rm a"), exactly("rm a"), false],
  ["more words, for a rule without a folder", held("run", "local rm a"), exactly("rm a b"), false],
  ["a deletion, for a rule to write", rules, deletion, false],
  ["a deletion, for a rule to delete", from(deletion), deletion, true],
  ["a write, for a rule to delete", from(deletion), write("/w/docs/a"), false],
  ["another port", from(port(80)), port(8080), false],
  ["any port, for a rule that names none", held("connect-private", "::1"), port(8080), false],
])("a rule covers %s: %j %j %s", (_name, grants, effect, covered) => {
  expect(covers(grants, plan("changes", effect))).toBe(covered);
});

test.each([
  ["conversation", { conversation: "one" }, true],
  ["conversation", { conversation: "two" }, false],
  ["always", { conversation: "two" }, true],
  ["always", { conversation: "one", unattended: true }, false],
] as const)("a yes remembered for %s holds for %j: %s", async (remember, later, ok) => {
  const gate = createGate(noteTool());
  await gate.call("note", { path: "/w/a" }, { conversation: "one", approve: () => ({ approved: true, remember }) });
  expect((await gate.call("note", { path: "/w/b" }, later)).ok).toBe(ok);
});

test("an unattended request offers and makes no rule", async () => {
  const gate = createGate(noteTool());
  const offered: unknown[] = [];
  const approve = ({ grants }: any) => (offered.push(...grants), { approved: true, remember: "always" as const });
  await gate.call("note", { path: "/w/a" }, { unattended: true, approve });
  expect([offered, (await gate.call("note", { path: "/w/b" })).ok]).toEqual([[], false]);
});
