import fs from "node:fs/promises";
import { formatBytes } from "@lyra/platform";
import { type Plan, say, type ToolContext } from "@lyra/tool-schemas";
import type { Kernel } from "../kernel/kernel.ts";
import { act, contentOf, type OwnerContext } from "./act.ts";

const UPLOADS = "Attachments";

export type Uploading = OwnerContext & Pick<Kernel, "files" | "requireOwner">;

/** The name comes from another app, and must be no path, nor hide or reorder its own letters. */
function oneName(typed: string): string {
  const name = typed
    .toWellFormed()
    .replace(/[\p{Cc}\p{Bidi_Control}/]/gu, "_")
    .trim();
  return /^\.*$/.test(name) ? "file" : name;
}

export async function upload(
  kernel: Uploading,
  typed: string,
  content: Uint8Array | { file: string },
  folder = UPLOADS,
): Promise<string> {
  kernel.requireOwner("attach files");
  async function plan(context: ToolContext): Promise<Plan> {
    const files = kernel.files();
    const staging = await files.stage(context);
    const size = "file" in content ? (await fs.stat(content.file)).size : content.length;
    const fill = (file: string): Promise<void> =>
      "file" in content ? fs.copyFile(content.file, file) : fs.writeFile(file, content);
    const name = staging.storableName(await files.folder("."), oneName(typed));
    const target = staging.unusedTarget(`${folder}/${name}`);
    staging.write(target, fill, { size });
    return staging.plan({ summary: say`Save ${target.shown} (${formatBytes(size)})`, result: target.shown });
  }
  return contentOf(act(kernel, { name: "attach", plan }, { name: typed }));
}
