import { formatBytes } from "@lyra/platform";
import type { LocalPlan } from "@lyra/runtime";
import type { Progress } from "@lyra/tool-schemas";
import { Interrupted } from "./command.ts";
import type { CliHost } from "./host.ts";
import { note } from "./output.ts";
import { createActivity } from "./view/activity.ts";
import { noticeRows } from "./view/notices.ts";
import { reportInLines } from "./view/progress-lines.ts";

type Report = (progress: Progress) => void;

function describe({ model, install, installNote, download, refused }: LocalPlan): string[] {
  const kept =
    download && download.keptBytes < download.bytes && `, and ${formatBytes(download.keptBytes)} once converted`;
  return [
    refused.length > 0 && `The hub does not serve ${refused.join(", ")} here, so Lyra takes its next choice.`,
    install && `llama.cpp is missing. This installs it: ${install}`,
    installNote,
    download && `${model} is ${formatBytes(download.bytes)} to download from ${download.from}${kept || ""}.`,
  ].filter((line) => typeof line === "string");
}

/** Gets a model running on this device, asking before it installs or downloads anything. Gives the profile's name. */
export async function setUpLocalModel(
  cli: CliHost,
  { wanted, use, signal }: { wanted?: string; use: boolean; signal?: AbortSignal },
): Promise<string> {
  const local = await cli.lyra.localModels();
  const screen = cli.interactive ? await cli.screen() : undefined;

  async function showing<Result>(label: string, work: (onProgress: Report) => Promise<Result>): Promise<Result> {
    const activity = screen && createActivity(screen);
    activity?.start("", label);
    try {
      return await work(
        activity ? (update) => activity.progress("", { done: undefined, unit: undefined, ...update }) : reportInLines(),
      );
    } catch (error) {
      throw signal?.aborted ? new Interrupted() : error;
    } finally {
      activity?.stop();
    }
  }

  const plan = await showing("Looking for a model", () => local.plan(wanted, signal));
  for (const line of describe(plan)) screen ? screen.print(noticeRows(line, screen.width())) : note(line);
  const steps = [plan.install && "install llama.cpp", plan.download && "download the model"].filter(Boolean);
  if (steps.length > 0 && !(await cli.confirm(`May Lyra ${steps.join(" and ")}?`))) {
    throw new Error("Nothing was installed or downloaded.");
  }
  const { profile } = await showing("Setting up the model", async (onProgress) => {
    if (plan.install) await local.install({ signal, onProgress });
    return local.setUp(plan.source, { use, signal, onProgress });
  });
  return profile;
}
