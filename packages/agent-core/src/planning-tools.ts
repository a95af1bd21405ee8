import type { Gate } from "@lyra/approval-audit";
import { clip, fold, formatInstant } from "@lyra/platform";
import {
  defineTool,
  LyraError,
  type Output,
  type Plan,
  say,
  type TodoItem,
  type Tool,
  type Words,
  worded,
} from "@lyra/tool-schemas";
import * as schemas from "@lyra/tool-schemas/planning";
import { familiesOn } from "./offer.ts";

function safe(summary: Words, run: () => Output["content"] | Promise<Output["content"]>): Plan {
  return worded({ risk: "safe", summary, effects: [], run: async () => ({ content: await run() }) });
}

function tally(items: TodoItem[]): string {
  const open = items.filter(({ status }) => status !== "completed" && status !== "skipped");
  return `${open.length} of ${items.length} left${open[0] ? `. Next: ${open[0].id}, ${open[0].text}` : "."}`;
}

function setTodoList(): Tool {
  return defineTool(schemas.setTodoList, ({ items }, { state }) => {
    const twice = items.find(({ id }, index) => items.findIndex((item) => item.id === id) !== index);
    if (twice) throw new LyraError("bad_arguments", `Two items have the id "${twice.id}". Give each its own.`);
    return safe(say`Set a TODO list of ${items.length}`, () => {
      state.todo = items.map((item) => ({ ...item, status: item.status ?? "pending" }));
      return tally(state.todo);
    });
  });
}

function updateTodoItem(): Tool {
  return defineTool(schemas.updateTodoItem, ({ id, status, note }, { state }) => {
    const items = state.todo ?? [];
    if (!items.some((item) => item.id === id)) {
      const next =
        items.length > 0 ? `The ids are ${items.map((item) => item.id).join(", ")}.` : "Use set_todo_list first.";
      throw new LyraError("not_found", `There is no TODO item "${id}". ${next}`);
    }
    return safe(say`Mark TODO ${id} ${status}`, () => {
      state.todo = items.map((item) =>
        item.id === id ? { ...item, status, ...(note !== undefined && { note }) } : item,
      );
      return tally(state.todo);
    });
  });
}

function askUser(): Tool {
  return defineTool(schemas.askUser, (question, { ask, signal }) => {
    if (!ask) {
      throw new LyraError("unavailable", "There is no one to ask.", {
        instruction: "Take the safest reading and say so, or stop and explain.",
      });
    }
    return safe(say`Ask: ${clip(question.question, 200)}`, async () => ({ answer: await ask(question, signal) }));
  });
}

function getCurrentTime(): Tool {
  return defineTool(schemas.getCurrentTime, () =>
    safe(say`Read the clock`, () => {
      const now = new Date();
      return {
        time: formatInstant(now).replace(/\.\d+/, "").replace("Z", "+00:00"),
        weekday: now.toLocaleDateString("en", { weekday: "long" }),
        time_zone: new Intl.DateTimeFormat().resolvedOptions().timeZone,
      };
    }),
  );
}

/** What a model needs to know to call these tools in a script, if it has scripts. */
async function resultShapes(gate: Gate, tools: Tool[]): Promise<string> {
  const lines = tools.flatMap(({ name, scriptable, returns }) => (scriptable && returns ? `${name}: ${returns}` : []));
  if (lines.length === 0 || !gate.families().some(({ name }) => name === "scripts")) return "";
  const hasScripts = (await gate.find("run_script").catch(() => undefined))?.enabled;
  return hasScripts ? `\nIn a script they give:\n${lines.join("\n")}` : "";
}

function loadTools(gate: () => Gate): Tool {
  return defineTool(schemas.loadTools, async ({ family: asked }, { state }) => {
    const known = gate()
      .families()
      .find(({ name }) => fold(name) === fold(asked.trim()));
    if (!known) {
      const names = (await familiesOn(gate())).map(({ name }) => name).join(", ");
      throw new LyraError("not_found", `There is no family "${clip(asked, 80)}". The families are ${names}.`);
    }
    const missing = known.unavailable?.();
    if (missing !== undefined) throw new LyraError("unavailable", missing);
    const family = known.name;
    const all = await gate().tools(family);
    const enabled = all.filter((status) => status.enabled);
    const tools = enabled.filter((status) => status.available).map(({ tool }) => tool);
    const names = tools.filter(({ scriptable }) => scriptable !== "only").map(({ name }) => name);
    if (all.length > 0 && enabled.length === 0) {
      throw new LyraError("disabled", `The ${family} tools are switched off.`, {
        instruction: "Only the user can turn them on.",
        next: { topic: "enable-tool", subject: family },
      });
    }
    if (names.length === 0) throw new LyraError("unavailable", enabled[0]?.reason ?? `${family} has no tools.`);
    const shapes = await resultShapes(gate(), tools);
    return safe(say`Load the ${family} tools`, () => {
      state.families = [...new Set([...(state.families ?? []), family])];
      return `You now have ${clip(names.join(", "), 4000)}${known.note ? `\n${known.note()}` : ""}${shapes}`;
    });
  });
}

/** The TODO list, asking the person, the clock and `load_tools`. `gate` gives the gate that they are put behind. */
export function createPlanningTools({ gate }: { gate: () => Gate }): Tool[] {
  return [setTodoList(), updateTodoItem(), askUser(), getCurrentTime(), loadTools(gate)];
}
