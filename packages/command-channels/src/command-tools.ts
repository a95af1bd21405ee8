import fs from "node:fs";
import path from "node:path";
import { clip } from "@lyra/platform";
import {
  defineTool,
  joined,
  LyraError,
  type Plan,
  say,
  type Text,
  type Tool,
  type ToolContext,
  worded,
} from "@lyra/tool-schemas";
import * as schemas from "@lyra/tool-schemas/commands";
import { assess } from "./assess.ts";
import type { Channel } from "./channels/channel.ts";
import { localChannel } from "./channels/local.ts";
import { INSTALL_LINUX, listLinuxes, prootChannel, prootMissing } from "./channels/proot.ts";
import { rootChannel, rootMissing } from "./channels/root.ts";
import { shizukuChannel, shizukuMissing } from "./channels/shizuku.ts";
import { keptFromRules } from "./home-settings.ts";
import { type CommandHost, type CommandOptions, createHost, statOf } from "./host.ts";
import { createJobTools } from "./jobs/tools.ts";
import { confirmScriptFiles, readScript, readScriptIn, withScriptFiles } from "./script-files.ts";

const DEFAULT_SECONDS = 60;
const LONGEST_SECONDS = 600;
const LONGEST_SCRIPT = 1024 * 1024;

type Arguments = ReturnType<typeof schemas.runCommand.input.parse>;

interface Target {
  channel: Channel;
  cwd: string;
  home: string;
  /** The programs that change user and yet stay within this channel. */
  allowed?: RegExp;
}

/** The tools of the families `commands`, `system` (Shizuku) and `root`. */
export function createCommandTools(options: CommandOptions): Tool[] {
  const host = createHost(options);
  return [
    defineTool(schemas.runCommand, (args, context) => {
      const target = { channel: localChannel(host), cwd: localFolder(host, args.workDir), home: host.home() };
      return planScript(host, target, args, context);
    }),
    defineTool({ ...schemas.prootCommand, unavailable: () => prootMissing(host) }, (args, context) => {
      const channel = prootChannel(host, findLinux(host, args.linux_id));
      // Root inside PRoot is only pretended.
      return planScript(
        host,
        { channel, ...farFolder("/root", args.workDir), allowed: /^(su|sudo|doas)$/ },
        args,
        context,
      );
    }),
    ...createJobTools(host),
    defineTool({ ...schemas.executeShellCommand, unavailable: () => shizukuMissing(host) }, (args, context) =>
      planScript(host, { channel: shizukuChannel(host), ...farFolder("/", args.workDir) }, args, context),
    ),
    defineTool({ ...schemas.executeRootCommand, unavailable: () => rootMissing(host) }, async (args, context) => {
      const target = { channel: rootChannel(host), ...farFolder("/", args.workDir), allowed: /^(?!rish)/ };
      return { ...(await planScript(host, target, args, context)), risk: "destructive" };
    }),
  ];
}

async function planScript(host: CommandHost, target: Target, args: Arguments, context: ToolContext): Promise<Plan> {
  const { channel, cwd, home } = target;
  const { storage, dataFolder, jobsFolder } = host;
  const text = scriptOf(args);
  const env = channel.id === "local" ? host.env() : undefined;
  const places = { cwd, home, prefix: host.env().PREFIX, storage, dataFolder, jobsFolder, env };
  const read = channel.id === "local" ? readScript : readScriptIn([storage, host.workspace]);
  const { risk, warning, effects, escalates, named, reach } = await assess(text, channel.id, places, read);
  if (escalates && !target.allowed?.test(escalates)) {
    const tool = escalates === "rish" ? schemas.executeShellCommand : schemas.executeRootCommand;
    throw new LyraError("blocked", `${escalates} cannot be used here. If the task needs it, use ${tool.name}.`);
  }
  const isLocal = channel.id === "local";
  if (isLocal && context.secrets && risk !== "sensitive")
    (await import("./masked-keys.ts")).refuseMaskOverKey(text, named, cwd, context.secrets);
  if (args.background) (await import("./jobs/background.ts")).requireRoom(host);
  const seconds = Math.min(args.timeout_seconds ?? DEFAULT_SECONDS, LONGEST_SECONDS);
  const where = channel.id === "local" ? say`in ${cwd}` : say`${channel.place}, in ${cwd}`;
  const writing =
    risk === "sensitive" || !host.watcher ? undefined : (await import("./reach.ts")).resolveReach(reach, cwd);
  const command = writing && {
    ...writing,
    background: args.background,
    ...(channel.id !== "local" && { foreign: true }),
  };
  const watch = command && (await host.watcher?.plan(command, context));
  const line = firstLine(text);
  const summary = args.background ? say`Start a job ${where}: ${line}` : say`Run ${where}: ${line}`;
  async function run(): Promise<object> {
    const script = { text, cwd };
    if (args.background) {
      const { startBackground } = await import("./jobs/background.ts");
      return startBackground(host, channel, script, { seconds, signal: context.signal }, writing);
    }
    return (await import("./foreground.ts")).runForeground(host, channel, script, seconds, context);
  }
  return worded({
    risk: watch?.irreversible ? "destructive" : risk,
    summary: joined([summary, ...[warning, watch?.warning].map((aside) => aside && say` (${aside})`)], ""),
    effects: isLocal ? keptFromRules(effects, [cwd, ...named], home, host.workspace) : effects,
    preview: { kind: "command", text: withScriptFiles(text, reach.scripts, cwd), ...(watch && { note: watch.note }) },
    readsPrivate: true,
    async run() {
      if (channel.id === "local" && localFolder(host, args.workDir) !== cwd) {
        throw new LyraError("conflict", "workDir now leads to another folder. Look at it again before running this.");
      }
      confirmScriptFiles(reach.scripts);
      return watch
        ? (await import("./watched.ts")).runWatched(host, watch, summary, context, run)
        : { content: await run() };
    },
  });
}

function scriptOf({ command, command_lines: lines }: Arguments): string {
  if (command && lines?.length) throw new LyraError("bad_arguments", "Give command or command_lines, not both.");
  // A shell would take a byte order mark or Windows line ends for parts of words. A return among plain lines is data.
  const given = (command || lines?.join("\n") || "").replace(/^\uFEFF/, "");
  const text = /(?<!\r)\n/.test(given) ? given : given.replaceAll("\r\n", "\n");
  if (!text.trim()) throw new LyraError("bad_arguments", "Give the script as command or command_lines.");
  if (text.includes("\0")) throw new LyraError("bad_arguments", "A script cannot hold a NUL. Use printf '\\0'.");
  if (Buffer.byteLength(text) > LONGEST_SCRIPT) {
    throw new LyraError("too_large", "The script is over 1 MiB. Put its data in a file with write_file.");
  }
  return text;
}

function firstLine(script: string): Text {
  const [first = "", ...more] = script.trim().split("\n");
  return more.length > 0 ? say`${clip(first, 100)} … (${more.length + 1} lines)` : clip(first, 100);
}

function underHome(folder: string, home: string): string {
  return folder.replace(/^~(?=\/|$)/, () => home);
}

function localFolder(host: CommandHost, workDir = "."): string {
  const folder = path.resolve(host.workspace, underHome(workDir, host.home()));
  if (!statOf(folder)?.isDirectory()) {
    throw new LyraError("not_found", say`There is no folder ${clip(folder, 300)} to start in.`, {
      instruction: "Check workDir.",
    });
  }
  const real = fs.realpathSync(folder);
  const data = statOf(host.dataFolder) && fs.realpathSync(host.dataFolder);
  // The guard knows a skill's folder only by its usual path, and lets nothing change it.
  if (data && real.startsWith(`${data}/skills/`)) return path.join(host.dataFolder, real.slice(data.length));
  if (data && `${real}/`.startsWith(`${data}/`)) {
    throw new LyraError("blocked", say`Commands do not run in Lyra's data folder.`, {
      instruction: "Choose another workDir.",
    });
  }
  return real;
}

function farFolder(home: string, workDir = "."): Pick<Target, "cwd" | "home"> {
  return { cwd: path.posix.resolve(home, underHome(workDir, home)), home };
}

function findLinux(host: CommandHost, id: string): string {
  const names = listLinuxes(host);
  const name = names.includes(id) ? id : names.find((one) => one.toLowerCase() === id.trim().toLowerCase());
  if (name) return name;
  const next = names.length > 0 ? `Installed: ${names.join(", ")}.` : INSTALL_LINUX;
  throw new LyraError("not_found", `There is no Linux "${clip(id, 80)}". ${next}`);
}
