import fs from "node:fs/promises";
import path from "node:path";
import type { Plan, ToolContext } from "@lyra/tool-schemas";
import { formatBytes } from "@lyra/tool-schemas/internal";
import type { Kernel } from "../kernel/kernel.ts";
import { act, contentOf, type Owning } from "./act.ts";

const UPLOADS = "Attachments";
const LONGEST_STEM = 60;

export type Uploading = Owning & Pick<Kernel, "files" | "requireOwner">;

export async function upload(kernel: Uploading, typed: string, bytes: Uint8Array): Promise<string> {
  kernel.requireOwner("attach files");
  async function plan(context: ToolContext): Promise<Plan> {
    const files = kernel.files();
    // The name comes from another app, and shared storage refuses these characters.
    const { name, ext } = path.parse(typed.replace(/[\p{C}"*/:<>?\\|]/gu, "_").replace(/^[.\s]+/, "") || "file");
    const stem = `${UPLOADS}/${[...name].slice(0, LONGEST_STEM).join("")}`;
    let target = await files.target(stem + ext);
    for (let copy = 2; target.replaces; copy++) target = await files.target(`${stem} (${copy})${ext}`);
    return {
      risk: target.risk,
      summary: `Save ${target.shown} (${formatBytes(bytes.length)})`,
      effects: [target.effect],
      run: async () => ({
        content: target.shown,
        file_changes: [await target.write((file) => fs.writeFile(file, bytes), context)],
      }),
    };
  }
  return contentOf(act(kernel, { name: "attach", plan }, { name: typed }));
}
