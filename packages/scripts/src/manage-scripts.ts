import { clip } from "@lyra/platform";
import { joined, LyraError, type Plan, say, type ToolContext, type Words, worded } from "@lyra/tool-schemas";
import { runInSandbox } from "./sandbox.ts";
import { type SavedScript, type ScriptStore, scriptName } from "./store.ts";

/** All of it must fit a card. */
const LONGEST_CODE = 100_000;

interface Arguments extends Partial<SavedScript> {
  action: "save" | "list" | "show" | "delete";
}

function required(args: Arguments, field: "name" | "code"): string {
  const value = args[field];
  if (value?.trim()) return value;
  throw new LyraError("bad_arguments", `${args.action} needs ${field}.`, { field });
}

function reading(summary: Words, content: object): Plan {
  return worded({ risk: "safe", summary, effects: [], run: async () => ({ content }) });
}

function confirmUnchanged(store: ScriptStore, name: string, before?: SavedScript): void {
  if (store.find(name)?.code !== before?.code)
    throw new LyraError("conflict", say`The script ${name} was changed meanwhile. Look at it again.`);
}

async function planSave(store: ScriptStore, args: Arguments, { signal }: ToolContext): Promise<Plan> {
  const name = scriptName(required(args, "name"));
  const code = required(args, "code").replaceAll("\r\n", "\n");
  if (code.length > LONGEST_CODE)
    throw new LyraError("too_large", say`A saved script has at most ${LONGEST_CODE} characters.`, {
      instruction: "Keep its data in a file.",
    });
  await runInSandbox({ code, checkOnly: true, signal });
  const before = store.find(name);
  const description = args.description?.trim() || before?.description || "";
  const what = before ? say`Replace the saved script ${name}` : say`Save the script ${name}`;
  return worded({
    risk: "changes",
    summary: joined([what, description && `(${clip(description, 300)})`], " "),
    // With no scope, so that no rule covers it.
    effects: [{ action: "save script", resource: name }],
    preview: { kind: "command", text: code },
    async run() {
      confirmUnchanged(store, name, before);
      store.save({ name, description, code });
      return { content: `Saved ${name}. The user can run it with /${name} in the chat, or: lyra scripts run ${name}` };
    },
  });
}

export async function plan(store: ScriptStore, args: Arguments, context: ToolContext): Promise<Plan> {
  if (args.action === "save") return planSave(store, args, context);
  if (args.action === "list")
    return reading(say`List the scripts`, {
      scripts: store.list().map(({ name, description }) => ({ name, description })),
    });
  const script = store.get(required(args, "name"));
  const { name, code } = script;
  if (args.action === "show") return reading(say`Show the script ${name}`, script);
  return worded({
    risk: "destructive",
    summary: say`Delete the saved script ${name}`,
    effects: [{ action: "delete script", resource: name }],
    preview: { kind: "command", text: code },
    async run() {
      confirmUnchanged(store, name, script);
      store.remove(name);
      return { content: `Deleted ${name}.` };
    },
  });
}
