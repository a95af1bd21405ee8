import { defineTool, type Plan, type ToolSchema } from "@lyra/tool-schemas";
import * as z from "zod";

/** A tool that writes notes to a list, with whatever the test changes in its plan or schema. */
export function noteTool(plan: (path: string) => Partial<Plan> = () => ({}), schema: Partial<ToolSchema<any>> = {}) {
  const ran: string[] = [];
  const input = z.strictObject({ path: z.string(), text: z.string().optional() });
  const tool = defineTool({ name: "note", family: "notes", description: "", input, ...schema }, ({ path, text }) => ({
    risk: "changes",
    summary: `Write ${path}`,
    effects: [{ action: "write", resource: path, scope: path.replace(/\/[^/]*$/, "") }],
    async run() {
      ran.push(path);
      return { content: text ?? "written" };
    },
    ...plan(path),
  }));
  return { tool, tools: [tool], ran };
}
