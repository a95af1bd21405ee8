// The file tools inside an app, with no model.
import { createGate } from "@lyra/approval-audit";
import { createFileTools } from "@lyra/workspace-fs";
import { confirm } from "./confirm.ts";

const gate = createGate({ tools: createFileTools({ workspace: "./notes" }), approve: confirm });
const result = await gate.call("edit_file", { path: "a.md", old_content: "x", new_content: "y" });

console.log(result.ok ? "Changed." : result.error);
