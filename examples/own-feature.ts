// All of Lyra, with a feature of one's own: a family of tools, a line in the system prompt and a diagnostic check.
import fs from "node:fs";
import { type Feature, openLyra } from "@lyra/runtime";
import { defineTool } from "@lyra/tool-schemas";
import * as z from "zod";
import { confirm } from "./confirm.ts";

const schema = {
  name: "water_plant",
  family: "plants",
  description: "Note that a plant was watered.",
  input: z.object({ plant: z.string() }),
};

const plants: Feature = {
  name: "plants",
  instructions: () => "The user keeps a fern and a fig.",
  families: ({ dataPath }) => [
    {
      name: "plants",
      summary: "the user's plants",
      everyday: true,
      tools: () => [
        defineTool(schema, ({ plant }) => ({
          risk: "changes",
          summary: `Note that the ${plant} was watered`,
          effects: [{ action: "water", resource: plant }],
          async run() {
            fs.appendFileSync(dataPath("plants.log"), `${plant}\n`);
            return { content: "Noted." };
          },
        })),
      ],
    },
  ],
  async *doctor({ dataPath }) {
    const watered = fs.existsSync(dataPath("plants.log"));
    yield { name: "Plants", status: watered ? "ok" : "warn", message: watered ? "watered" : "Water them." };
  },
};

const lyra = openLyra({ workspace: "./notes", features: [plants] });
for await (const event of lyra.session({ approve: confirm }).run("I watered the fern.")) {
  if (event.type === "text") process.stdout.write(event.text);
}
await lyra.close();
