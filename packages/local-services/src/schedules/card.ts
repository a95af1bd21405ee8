import { escapeLine } from "@lyra/platform";
import { joined, say, type Words } from "@lyra/tool-schemas";
import { describeAllow } from "./allow.ts";
import { hasLapsed, type Task } from "./schedule.ts";

/** The grants come before the prompt or the code, which is long and could imitate them. */
export function taskCard(task: Task, findCode: (name: string) => string | undefined = () => undefined): Words {
  const { workspace, model, allow, prompt, script } = task;
  const grants = describeAllow(allow).map((grant) => say`- ${grant}`);
  const granting = hasLapsed(task, findCode)
    ? [say`Its script has changed, so every run asks before it does any of this:`, ...grants]
    : [say`Every run may, without asking:`, ...grants, say`It asks for anything else.`];
  return joined(
    [
      say`In: ${workspace}`,
      ...(model ? [say`Model: ${escapeLine(model)}`] : []),
      ...(grants.length ? granting : []),
      ...(script ? [say`It runs the saved script ${script.name}:`] : []),
      `\n${script ? (findCode(script.name) ?? "") : prompt}`,
    ],
    "\n",
  );
}
