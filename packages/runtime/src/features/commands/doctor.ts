import { tryChannels } from "@lyra/command-channels/device";
import { hint, say, told } from "@lyra/tool-schemas";
import type { Finding } from "../../kernel/finding.ts";
import type { Kernel } from "../../kernel/kernel.ts";
import { commandOptions } from "./options.ts";

/** Root is tried only if its tool is on or `root` asks for it, since trying can raise a prompt. */
export async function* checkChannels(kernel: Kernel, root?: boolean): AsyncGenerator<Finding> {
  const switchedOn = (await kernel.gate().find("execute_root_command"))?.enabled;
  for await (const { name, state, message, words } of tryChannels({
    ...commandOptions(kernel),
    root: root || switchedOn,
  })) {
    const next = name === "Root" && state === "untried" ? hint("try-root") : "";
    // Every channel but the shell is optional.
    const trouble = name === "Shell" ? "fail" : "warn";
    yield {
      name,
      status: state === "works" ? "ok" : trouble,
      ...told(next ? say`${words ?? message}${next}` : (words ?? message)),
    };
  }
}
