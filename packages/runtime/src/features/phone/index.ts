import { say, spell } from "@lyra/tool-schemas";
import type { BuiltInFeature } from "../../kernel/kernel.ts";
import { openGallery } from "./gallery.ts";

export const phone: BuiltInFeature = {
  name: "phone",
  families: (kernel) => [
    {
      name: "phone",
      summary: "SMS, calls, contacts, notifications, clipboard, camera, audio, share, alarms, calendar, torch, volume",
      unavailable: () =>
        kernel.places().termux ? undefined : spell(say`This needs an Android phone, with Lyra in Termux.`),
      quiet: true,
      tools: async () => (await import("./tools.ts")).phoneTools(kernel),
    },
  ],
  changed(kernel, paths) {
    if (kernel.places().termux) kernel.shared(openGallery)(paths);
  },
  async *doctor(kernel) {
    if (!kernel.places().termux || kernel.settings.read().families.phone === false) return;
    const { tryPermissions } = await import("@lyra/phone");
    for await (const { name, state, ...said } of tryPermissions({ env: kernel.agentEnv })) {
      yield { name, status: state === "granted" ? "ok" : "warn", ...said };
    }
  },
};
