import fs from "node:fs/promises";
import { formatBytes, splitExtension } from "@lyra/platform";
import { type Plan, say, type ToolContext } from "@lyra/tool-schemas";
import type { Kernel } from "../kernel/kernel.ts";
import { act, contentOf, type OwnerContext } from "./act.ts";

const UPLOADS = "Attachments";
const LONGEST_STEM = 60;

export type Uploading = OwnerContext & Pick<Kernel, "files" | "requireOwner">;

export async function upload(
  kernel: Uploading,
  typed: string,
  content: Uint8Array | { file: string },
  folder = UPLOADS,
): Promise<string> {
  kernel.requireOwner("attach files");
  async function plan(context: ToolContext): Promise<Plan> {
    const staging = await kernel.files().stage(context);
    const size = "file" in content ? (await fs.stat(content.file)).size : content.length;
    const fill = (file: string): Promise<void> =>
      "file" in content ? fs.copyFile(content.file, file) : fs.writeFile(file, content);
    // The name comes from another app, and shared storage refuses these characters.
    const { stem: name, extension } = splitExtension(
      typed.replace(/[\p{C}"*/:<>?\\|]/gu, "_").replace(/^[.\s]+/, "") || "file",
    );
    const stem = `${folder}/${[...name].slice(0, LONGEST_STEM).join("")}`;
    const target = staging.unusedTarget(stem + extension);
    staging.write(target, fill, { size });
    return staging.plan({ summary: say`Save ${target.shown} (${formatBytes(size)})`, result: target.shown });
  }
  return contentOf(act(kernel, { name: "attach", plan }, { name: typed }));
}
