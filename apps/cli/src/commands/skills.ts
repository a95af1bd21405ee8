import { defineCommand, EXIT } from "../command.ts";
import { jsonFlag } from "../flags.ts";
import { print, printList } from "../output.ts";

export const command = defineCommand({
  flags: {
    replace: { about: "Replace a skill of the same name" },
    yes: { short: "y", about: "Remove without asking" },
    ...jsonFlag,
  },
  actions: [
    {
      usage: "[list]",
      about: "List the skills",
      run: async ({ lyra, flags }) =>
        printList((await lyra.skills()).list(), {
          json: flags.json,
          row: ({ id, description }) => [id, description],
          empty: "There are no skills. Add one with: lyra skills add FOLDER",
        }),
    },
    {
      usage: "add PATH",
      about: "Copy in the skills of a folder or zip",
      async run({ lyra, flags }, source) {
        const added = await (await lyra.skills()).add(source, { replace: flags.replace });
        await printList(added, {
          json: flags.json,
          row: ({ id, description }) => [`Added ${id}:`, description],
          empty: "",
        });
      },
    },
    {
      usage: "remove ID",
      about: "Delete a skill's folder",
      async run({ lyra, interactive, confirm }, typed) {
        const skills = await lyra.skills();
        const { id } = skills.get(typed);
        if (interactive && !(await confirm(`Delete the skill ${id} for good?`))) return EXIT.failed;
        skills.remove(id);
        print(`Removed ${id}.`);
        return EXIT.done;
      },
    },
  ],
  notes: "A skill is a folder with a SKILL.md. The model follows what it says, so read it first.",
});
