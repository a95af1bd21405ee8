import type { Model, ToolCall, Usage } from "@lyra/agent-core";
import type { ModelFacts } from "@lyra/agent-core/internal";
import { createGate, type Gate, type RuleStore } from "@lyra/approval-audit";
import { createPicturePreparer } from "@lyra/documents";
import {
  type Family,
  LyraError,
  type PicturePreparer,
  type StepReverser,
  type ToolContext,
  type Words,
} from "@lyra/tool-schemas";
import { createWorkspaceAccess } from "@lyra/workspace-fs";
import type { BackgroundWorker, ServiceDemand } from "./background-worker.ts";
import type { BackupSection } from "./backup/section.ts";
import { type Core, type CoreHooks, type CoreOptions, openCore } from "./core.ts";
import type { Feature, FeatureContext } from "./feature.ts";
import { cachedForTick, lazy } from "./lazy.ts";
import type { ChosenModel } from "./models/choose.ts";
import { onlyTools } from "./only-tools.ts";
import { type FileScopes, fileScopes } from "./scopes.ts";
import type { SettingsPart } from "./settings/by-chat.ts";
import { type ApprovalQueue, openApprovals } from "./store/approvals.ts";
import { type History, openHistory } from "./store/history.ts";
import { openQuestions, type QuestionQueue } from "./store/questions.ts";
import { openRules, type Rules } from "./store/rules.ts";
import { familiesOff } from "./switches.ts";
import { openWakeLock, type WakeLock } from "./wake-lock.ts";

/** The run that a model was opened for. */
export interface ModelRun extends Pick<ToolContext, "ask"> {
  conversation: string;
}

export interface ModelUse {
  run: ModelRun;
  model: string;
  baseUrl: string;
  prices?: ModelFacts["prices"];
  onDevice: boolean;
}

export interface CountedReply extends ModelUse {
  /** Absent if the server gave no count. */
  usage?: Usage;
  /** What it cost, if that is known. */
  dollars?: number;
}

/** One of Lyra's own features, which gets the whole kernel and has more places to plug in. */
export interface BuiltInFeature extends Feature<Kernel>, CoreHooks {
  /** Runs a model that is no hosted one, or gives nothing for a profile that is not this feature's. */
  model?(kernel: Kernel, chosen: ChosenModel): Promise<Model> | undefined;
  /** Hears of the real paths that this process made, changed, moved or deleted. */
  changed?(kernel: Kernel, paths: string[]): void;
  /** Follows a model profile to its new name, where it has stored the old one. */
  profileRenamed?(kernel: Kernel, from: string, to: string): Promise<void>;
  /** Ends what it has stored for a model profile that was removed. */
  profileRemoved?(kernel: Kernel, name: string): void;
  /** Ends what it has stored for an account that was removed, or whose id now stands for another URL. */
  accountRemoved?(kernel: Kernel, id: string): void;
  /** Its instructions are read before each request, so that an open conversation follows what the owner changes. */
  live?: boolean;
  /** The lines of its instructions that these calls made. The model knows them, so they are not worth a cache miss. */
  linesMadeBy?(calls: ToolCall[]): string[];
  /** Its actions in `manage_settings`. */
  settings?(kernel: Kernel): Promise<SettingsPart>;
  /** May hold back any request to a model, or refuse it by throwing. */
  beforeRequest?(kernel: Kernel, use: ModelUse, signal: AbortSignal): Promise<void>;
  /** Hears of each reply, those of summaries and sub-agents too. The person is told what it gives, once in a run. */
  replied?(kernel: Kernel, reply: CountedReply): Words | undefined;
  /** What the model should hear after a call that succeeded. It is told each note once. */
  noteOn?(kernel: Kernel, tool: string, args: Record<string, unknown>): string[];
  /** What takes back the steps that its tools put in `scopes.undo.steps`, by their kind. */
  reversers?(kernel: Kernel): Promise<Record<string, StepReverser>>;
  /** Its section of a backup. */
  backup?(kernel: Kernel): Promise<BackupSection>;
  demand?(kernel: Kernel): Promise<ServiceDemand>;
  /** The `source` of its worker's conversations. Answering one of their requests starts the service. */
  backgroundSource?: string;
  /** Made once, in the background service. `signal` aborts when that is told to stop. `wake` asks for a round soon. */
  worker?(kernel: Kernel, signal: AbortSignal, wake: () => void): Promise<BackgroundWorker>;
}

/** What every feature stands on. It knows the features only as a list. */
export interface Kernel extends Core, FeatureContext {
  features: readonly BuiltInFeature[];
  scopes: FileScopes;
  history: History;
  rules: Rules & RuleStore;
  approvals: ApprovalQueue;
  /** Runs and calls hold it already. Other long work goes in `awake.during`. */
  awake: WakeLock;
  questions: QuestionQueue;
  /** The one path of every picture that goes to a model. The gate takes each result's through it. */
  preparePicture: PicturePreparer;
  /** The one gate, for the model, the hosts and the owner. */
  gate(): Gate;
  /** The models of the conversations at work in this process, which their sub-agents and scripts use too. */
  running: Map<string, () => Promise<Model>>;
  /** What `open` gives, made once for this kernel: the place for a feature's connections and processes. */
  shared<Value>(open: (kernel: Kernel) => Value): Value;
  /** Another kernel on the same data folder, which the caller must close. */
  inWorkspace(workspace: string): Kernel;
}

export interface KernelOptions extends CoreOptions {
  features: readonly BuiltInFeature[];
  only?: string[];
}

export function openKernel(options: KernelOptions): Kernel {
  const core = openCore(options, options.features);
  const scopes = fileScopes(core, async (kind) => {
    const all = await Promise.all(options.features.map((feature) => feature.reversers?.(kernel)));
    return all.find((reversers) => reversers?.[kind])?.[kind];
  });
  const made = new Map<unknown, unknown>();
  const kernel: Kernel = {
    ...core,
    features: options.features,
    scopes,
    files: (elsewhere) => createWorkspaceAccess({ ...scopes.workspace(), elsewhere }),
    history: openHistory(core, scopes.undo),
    rules: openRules(core),
    approvals: openApprovals(
      core,
      options.features.flatMap(({ backgroundSource }) => backgroundSource ?? []),
    ),
    awake: openWakeLock(core),
    questions: openQuestions(core),
    preparePicture: createPicturePreparer(),
    gate: lazy(() => openGate(kernel, options.only)),
    running: new Map(),
    shared<Value>(open: (kernel: Kernel) => Value) {
      if (!made.has(open)) made.set(open, open(kernel));
      return made.get(open) as Value;
    },
    inWorkspace: (workspace) => openKernel({ ...options, workspace }),
  };
  scopes.onChange((paths) => {
    for (const feature of kernel.features) feature.changed?.(kernel, paths);
  });
  return kernel;
}

function openGate(kernel: Kernel, only?: string[]): Gate {
  const lists = kernel.features.map((feature) => feature.families?.(kernel) ?? []);
  const names = lists.flatMap((list) => (Array.isArray(list) ? list.map(({ name }) => name) : []));
  const twice = names.find((name, index) => names.indexOf(name) !== index);
  const all = (): Family[] => {
    if (twice) throw new LyraError("exists", `Two families are named ${twice}. Rename the one that you added.`);
    return lists.flatMap((list) => (Array.isArray(list) ? list : list()));
  };
  // Every tool's switch is read before each request, and one look at the file serves them all.
  const switches = cachedForTick(kernel.settings.read);
  const gate = createGate({
    families: only ? onlyTools(all, only) : all,
    enabled({ name, family }) {
      const settings = switches();
      return settings.tools[name] ?? settings.families[family];
    },
    audit: kernel.audit,
    rules: kernel.rules,
    secrets: kernel.secretValues,
    preparePicture: kernel.preparePicture,
  });
  return { ...gate, switchedOff: () => familiesOff(gate, switches()) };
}
