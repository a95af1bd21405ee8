import fs from "node:fs";
import { codeOf, formatBytes, messageOf } from "@lyra/platform";
import { hint, LyraError, mapContent, say, spell, told, type Words } from "@lyra/tool-schemas";
import { diagnose, type Finding } from "../../kernel/finding.ts";
import type { Kernel } from "../../kernel/kernel.ts";
import { chooseModel, fileOf } from "../../kernel/models/choose.ts";
import { noModel, openModel, tryModel } from "../../kernel/models/models.ts";
import { allTools } from "../../kernel/switches.ts";
import { serviceFinding } from "../../service/doctor.ts";
import { hidePaths, hideUnlessHarmless } from "./anonymize.ts";
import { scratchChecks } from "./scratch-checks.ts";
import { systemFindings } from "./system.ts";

const MODEL_MS = 30_000;

export interface DoctorOptions {
  /** Tries root even while its tool is off, which can raise a prompt. */
  root?: boolean;
  /** Ends the checks with its reason. `close` then waits until their scratch folder is deleted. */
  signal?: AbortSignal;
}

export interface DoctorFinding extends Finding {
  /** How long the check took. */
  ms: number;
  /** The same in English with no personal data, for a bug report. */
  anonymous: Pick<Finding, "name" | "message">;
}

function checkFolder(folder: string, mend: Words): Words {
  try {
    fs.opendirSync(folder).closeSync();
    fs.accessSync(folder, fs.constants.W_OK);
  } catch (error) {
    throw new LyraError("unavailable", say`Cannot read and write ${folder} (${codeOf(error)}). ${mend}`);
  }
  const { bavail, bsize } = fs.statfsSync(folder);
  return say`${folder}, ${formatBytes(bavail * bsize)} free`;
}

function checkStore({ database, dataPath }: Pick<Kernel, "database" | "dataPath">): void {
  const store = database();
  let state: string | undefined;
  try {
    state = store.get<{ quick_check: string }>("PRAGMA quick_check(1)")?.quick_check;
  } catch (error) {
    state = messageOf(error);
  }
  if (state === "ok") return;
  const way = say`Take a backup, which saves all that can be read. Then close Lyra, move lyra.db aside with its -wal and -shm files, and import that backup. If you have an earlier one, import it first: it may hold what was lost.`;
  const found = say`${dataPath("lyra.db")} is damaged (${state?.split("\n").at(-1)}).`;
  throw new LyraError("failed", say`${found} ${way}`, { next: { topic: "salvage-store" } });
}

/** A switch that was mistyped in `config.json` leaves its tool on, while the person thinks it off. */
async function* idleSwitches({ settings, gate }: Pick<Kernel, "settings" | "gate">): AsyncGenerator<Finding> {
  const { tools, families } = settings.read();
  const known = [
    ...(await allTools(gate())).map(({ tool }) => `tools.${tool.name}`),
    ...gate()
      .families()
      .map(({ name }) => `families.${name}`),
  ];
  const keys = [
    ...Object.keys(tools).map((name) => `tools.${name}`),
    ...Object.keys(families).map((name) => `families.${name}`),
  ];
  // An MCP server's tools are known only while it runs.
  for (const key of keys.filter((key) => !known.includes(key) && !key.startsWith("tools.mcp__"))) {
    yield {
      name: "Switches",
      status: "warn",
      ...told(say`"${key}" switches nothing. Use the name of a tool or family.${hint("list-tools")}`),
    };
  }
}

async function* dataChecks(kernel: Kernel, settings: Finding): AsyncGenerator<Finding> {
  yield settings;
  yield await diagnose("Data folder", () => {
    checkStore(kernel);
    return checkFolder(kernel.dataPath(), say`Set LYRA_HOME to a private folder.`);
  });
  yield await diagnose("Audit log", () => {
    const verification = kernel.audit.verify();
    if (verification.ok) return say`${verification.rows} rows, unbroken`;
    throw new LyraError(
      "failed",
      say`${verification.problem} Keep ${kernel.dataPath("audit.db")} as evidence, and move it aside to start a new log.`,
    );
  });
}

async function* folderChecks(kernel: Kernel): AsyncGenerator<Finding> {
  const mend = kernel.places().termux
    ? say`Run termux-setup-storage, and allow access.`
    : say`Make it, or name another with --workspace.`;
  yield await diagnose("Workspace", () => checkFolder(kernel.scopes.workspace().workspace, mend));
  if (kernel.places().termux)
    yield await diagnose("Storage permission", () => checkFolder(kernel.places().storage, mend));
}

/** The model, the service, the switches, and whatever each feature checks. */
export async function* setUpChecks(kernel: Kernel, root?: boolean): AsyncGenerator<Finding> {
  const model = await diagnose("Model", async () => {
    const opened = await openModel(kernel);
    // On a phone, even a short answer can take longer than anyone waits for a check.
    if (fileOf(chooseModel(kernel) ?? { baseUrl: "" })) return say`${opened.model} loads on this device`;
    await tryModel(opened, AbortSignal.timeout(MODEL_MS));
    return say`${opened.model} answers`;
  });
  // The tools and the MCP server work with no model at all.
  yield model.message === spell(noModel()) ? { ...model, status: "warn" } : model;
  yield await serviceFinding(kernel);
  yield* idleSwitches(kernel);
  for (const feature of kernel.features) yield* feature.doctor?.(kernel, { root }) ?? [];
}

/** Times each check, and puts the values of its message through `hide`. A stop does not wait for a slow one. */
async function* reported(
  checks: AsyncGenerator<Finding>,
  hide: (value: string) => string,
  signal = new AbortController().signal,
): AsyncGenerator<DoctorFinding> {
  const stopped = Promise.withResolvers<never>();
  const stop = (): void => stopped.reject(signal.reason);
  stopped.promise.catch(() => {});
  signal.addEventListener("abort", stop);
  try {
    for (;;) {
      signal.throwIfAborted();
      const began = performance.now();
      const { done, value: finding } = await Promise.race([stopped.promise, checks.next()]);
      if (done) return;
      const anonymous = {
        name: finding.name.replace(/(?<=^PRoot ).*/s, hide),
        message: spell(mapContent(finding.words ?? finding.message, hide)),
      };
      yield { ...finding, ms: Math.round(performance.now() - began), anonymous };
    }
  } finally {
    signal.removeEventListener("abort", stop);
    const ended = checks.return(undefined).catch(() => {});
    if (!signal.aborted) await ended;
  }
}

/** Tries each part for real, and yields what it finds as it goes. */
export async function* doctor(kernel: Kernel, { root, signal }: DoctorOptions): AsyncGenerator<DoctorFinding> {
  const strictly = (value: string): string => hideUnlessHarmless(kernel, value);
  yield* reported(systemFindings(kernel.env), (value) => value, signal);
  const settings = await diagnose(
    "Settings",
    () => kernel.settings.read() && kernel.secrets.all() && kernel.settings.file,
  );
  yield* reported(dataChecks(kernel, settings), strictly, signal);
  if (settings.status !== "ok") return;
  yield* reported(folderChecks(kernel), strictly, signal);
  yield* reported(scratchChecks(kernel, signal), (value) => hidePaths(kernel, value), signal);
  yield* reported(setUpChecks(kernel, root), strictly, signal);
}
