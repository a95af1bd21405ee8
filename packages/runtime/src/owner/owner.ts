// What the owner does by hand on a screen, which the switches on the agent's tools do not limit.
import fs from "node:fs/promises";
import path from "node:path";
import { createGate } from "@lyra/approval-audit";
import { defineTool, LyraError, type ToolResult } from "@lyra/tool-schemas";
import { formatBytes } from "@lyra/tool-schemas/internal";
import { createWorkspaceAccess } from "@lyra/workspace-fs";
import { builtInFamilies } from "../features/index.ts";
import type { Parts } from "../kernel/kernel.ts";

const UPLOADS = "Attachments";
const LONGEST_STEM = 60;

export interface Owner {
  /** One `safe` call, confined as ever, but whatever its switch says and with no audit row. Never throws. */
  look(tool: string, args: unknown): Promise<ToolResult>;
  /** Saves a file under `Attachments/` in the workspace, never over another, and gives its path. It is audited. */
  upload(name: string, bytes: Uint8Array): Promise<string>;
}

export function openOwner(parts: Parts): Owner {
  const { core, scopes } = parts;
  const families = builtInFamilies(parts);
  const looking = createGate({
    families: () => families,
    enabled: () => true,
    readOnly: true,
    secrets: core.secretValues,
  });

  return {
    look: (tool, args) => looking.call(tool, args),
    async upload(typed, bytes) {
      core.requireOwner("attach files");
      const files = createWorkspaceAccess(scopes.workspace());
      // The name comes from another app, and shared storage refuses these characters.
      const { name, ext } = path.parse(typed.replace(/[\p{C}"*/:<>?\\|]/gu, "_").replace(/^[.\s]+/, "") || "file");
      const stem = `${UPLOADS}/${[...name].slice(0, LONGEST_STEM).join("")}`;
      let target = await files.target(stem + ext);
      for (let copy = 2; target.replaces; copy++) target = await files.target(`${stem} (${copy})${ext}`);

      const schema = { name: "attach", family: "files", description: "Save an attachment.", input: { type: "object" } };
      const tool = defineTool(schema, (_, context) => ({
        risk: target.risk,
        summary: `Save ${target.shown} (${formatBytes(bytes.length)})`,
        effects: [target.effect],
        run: async () => ({
          content: target.shown,
          file_changes: [await target.write((file) => fs.writeFile(file, bytes), context)],
        }),
      }));
      const gate = createGate({ tools: [tool], audit: core.audit, secrets: core.secretValues, approve: () => true });
      const { error, error_code } = await gate.call("attach", { name: typed });
      if (error_code) throw new LyraError(error_code, error);
      return target.shown;
    },
  };
}
