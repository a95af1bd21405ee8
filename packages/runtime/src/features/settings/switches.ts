import { clip, fold } from "@lyra/platform";
import { joined, LyraError, say } from "@lyra/tool-schemas";
import type { Kernel } from "../../kernel/kernel.ts";
import { openModels } from "../../kernel/models/models.ts";
import { narrowing, needed, type SettingsPart, widening } from "../../kernel/settings/by-chat.ts";
import { openSwitches } from "../../kernel/switches.ts";

/** The kernel's own settings: the model in use, and the tools' switches. */
export function switchSettings(kernel: Kernel): SettingsPart {
  const [models, switches] = [openModels(kernel), openSwitches(kernel, kernel.gate)];
  return {
    shown() {
      const { tools, families } = kernel.settings.read();
      return {
        models: models.list().map(({ name, model, active }) => ({ name, model, active })),
        switches: { tools, families },
      };
    },
    actions: {
      use_model(call) {
        const typed = fold(needed(call, "name").trim());
        const all = models.list();
        const profile = all.find(({ name }) => fold(name) === typed) ?? all.find(({ model }) => fold(model) === typed);
        if (!profile)
          throw new LyraError(
            "not_found",
            `There is no model profile "${clip(typed, 80)}". The show action lists them.`,
          );
        const { name, model, baseUrl } = profile;
        return widening({
          summary: say`Use the model ${name}`,
          details: say`From the next message on, conversations go to ${model} at ${URL.parse(baseUrl)?.host || say`this device`}.`,
          apply() {
            models.use(name);
            if (models.current()?.name === name)
              return `${name} answers from the next message on, unless this conversation has its own model.`;
            return `${name} is saved as the choice, but LYRA_ variables override it in this process.`;
          },
        });
      },
      async switch_tool(call) {
        const [typed, enabled] = [fold(needed(call, "name").trim()), needed(call, "enabled")];
        const rows = await switches.list();
        const tool = rows.find(({ name }) => fold(name) === typed);
        const members = tool ? [tool] : rows.filter(({ family }) => fold(family) === typed);
        const name = tool?.name ?? members[0]?.family;
        if (!name) throw new LyraError("not_found", `There is no tool or family "${clip(typed, 80)}". Check the name.`);
        const state = enabled ? "on" : "off";
        return (enabled ? widening : narrowing)({
          summary: enabled ? say`Switch ${name} on` : say`Switch ${name} off`,
          details: joined(
            members.map(({ name, description }) => `${name}: ${clip(description, 120)}`),
            "\n",
          ),
          async apply() {
            await switches.set(name, enabled);
            const others = (await switches.list()).filter(
              (row) => row.enabled !== enabled && members.some(({ name }) => name === row.name),
            );
            return `${name} is ${state}.${others.length ? ` These keep a switch of their own: ${others.map(({ name }) => name).join(", ")}.` : ""}`;
          },
        });
      },
    },
  };
}
