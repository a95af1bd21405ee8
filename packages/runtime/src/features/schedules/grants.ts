// Whether a task's grants cover a plan. Each reaches no further than the words that `describeAllow` gives it.
import { covers } from "@lyra/approval-audit/internal";
import type { Allow } from "@lyra/local-services";
import { type Effect, type Plan, riskAtMost } from "@lyra/tool-schemas";

type Step = Pick<Plan, "risk" | "effects">;

const MAIL_ACTIONS = ["flag email", "move email"];
/** Reading a public page or an account's files needs no yes, so fetching them into a granted folder needs no other. */
export const FREE_READS = ["connect", "download"];

/** Only A to Z: `toLowerCase` would also turn the Kelvin sign into a k, and so one address into another. */
export const foldAddress = (address: string): string => address.replace(/[A-Z]/g, (letter) => letter.toLowerCase());

function isUnder(resource: string, folder: string): boolean {
  // Some servers take a backslash for a slash.
  if (resource.split(/[/\\]/).includes("..")) return false;
  return `${resource}/`.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
}

function coversRemote({ email_to = [], mail = [], upload = [] }: Allow, { action, resource, scope }: Effect): boolean {
  if (action === "send email") return email_to.includes(foldAddress(resource));
  // Without a scope it is something that a person must see.
  if (!scope) return false;
  if (MAIL_ACTIONS.includes(action)) return mail.includes(resource);
  return action === "upload" && upload.some((folder) => isUnder(resource, folder));
}

function coversStep(allow: Allow, workspace: string | undefined, tool: string | undefined, step: Step): boolean {
  const { read = [], write = [], tools = [] } = allow;
  const { risk, effects } = step;
  // The card said "use this tool", which is no yes to what the run has read leaving the device.
  if (effects.some(({ action }) => action === "send-private-data")) return false;
  if (risk === "safe" || (tool && tools.includes(tool) && riskAtMost(risk, "sensitive"))) return true;
  // Mail cannot be called back, which `email_to` accepts. No grant accepts any other loss.
  const sends = effects.some(({ action }) => action === "send email");
  if (risk === "destructive" && !sends) return false;
  // A run reads its workspace unasked anyway, so it may copy, attach or upload what is there.
  const readable = [...read, ...write, ...(workspace && risk !== "sensitive" ? [workspace] : [])];
  const grants = Object.entries({ read: readable, write }).flatMap(([action, folders]) =>
    folders.map((scope) => ({ action, scope, risk: "changes" as const })),
  );
  const needed = effects.filter(({ action }) => !FREE_READS.includes(action));
  const local = needed.filter((effect) => !coversRemote(allow, effect));
  if (local.length === 0) return needed.length > 0;
  return covers(grants, { risk: "changes", effects: local } as Plan);
}

/** Whether `allow` covers all that the plan does. `workspace` is a real path, and absent if reading there asks. */
export function isAllowed(allow: Allow, workspace: string | undefined, tool: string, plan: Plan): boolean {
  const steps = plan.steps ?? [{ tool, plan }];
  return steps.every((step) => coversStep(allow, workspace, step.tool, step.plan));
}
