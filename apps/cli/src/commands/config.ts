import { defineCommand } from "../command.ts";
import { jsonFlag } from "../flags.ts";
import { note, print, printJson } from "../output.ts";

export const command = defineCommand({
  flags: jsonFlag,
  actions: [
    {
      usage: "[get] [KEY]",
      about: "Show one setting, or all",
      async run({ lyra, flags }, key?: string) {
        const value = key === undefined ? lyra.settings.read() : lyra.settings.get(key);
        if (flags.json) printJson(value ?? null);
        else if (value === undefined) note(`${key} is not set.`);
        else print(typeof value === "string" ? value : JSON.stringify(value, null, 2));
      },
    },
    {
      usage: "set KEY VALUE",
      about: "Change a setting",
      run: async ({ lyra }, key, text) => lyra.settings.setText(key, text),
    },
    {
      usage: "unset KEY",
      about: "Go back to its default",
      run: async ({ lyra }, key) => lyra.settings.set(key, undefined),
    },
    { usage: "path", about: "Show where the file is", run: async ({ lyra }) => print(lyra.settings.file) },
  ],
  notes: `A key with dots reaches inside a setting. Keys and passwords are kept elsewhere, and never shown.

  lyra config set maxSteps 50`,
});
