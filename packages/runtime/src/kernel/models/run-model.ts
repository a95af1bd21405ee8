import type { Model } from "@lyra/agent-core";
import { LyraError, say, type ToolContext } from "@lyra/tool-schemas";
import type { Kernel, ModelRun } from "../kernel.ts";
import type { ModelProfile } from "../settings/schema.ts";
import { getMark, setMark } from "../store/marks.ts";
import { profileFromEnv, storedName } from "./choose.ts";
import { openModel } from "./models.ts";

/** Gives the model that a run's next sub-agent or `ask_model` is to use. */
type RunModel = () => Promise<Model>;

const knownProfiles = (): Set<string> => new Set();

const storedNames = (kernel: Kernel): string[] => getMark<string[]>(kernel.database(), "profile-names") ?? [];

/** Lets later processes tell the name from a model's id, unless the profile is named after its model, and so is both. */
export function rememberProfile(kernel: Kernel, name: string, profile?: ModelProfile): void {
  if (name === profile?.model || storedNames(kernel).includes(name)) return;
  const database = kernel.database();
  database.transaction(() => setMark(database, "profile-names", [...storedNames(kernel), name]));
}

/** Gives whether a name is a profile's, and if so remembers that. */
export function noteProfile(kernel: Kernel, typed?: string): boolean {
  const name = typed && storedName(kernel.settings.read().models, typed);
  if (!name) return false;
  kernel.shared(knownProfiles).add(name);
  rememberProfile(kernel, name, kernel.settings.read().models[name]);
  return true;
}

/** Once a profile is gone, its name would count as a model's id, and the conversation would go to another provider. */
function refuseLostProfile(kernel: Kernel, name?: string): void {
  if (name === undefined || noteProfile(kernel, name)) return;
  const former = [...kernel.shared(knownProfiles), ...storedNames(kernel)];
  if (!former.some((each) => each.toLowerCase() === name.toLowerCase())) return;
  const problem = say`The model profile "${name}" was renamed or removed, so nothing was sent. Choose a model again.`;
  throw new LyraError("not_found", problem, { next: { topic: "list-models" } });
}

/** Opens it on first use. Once any part of the run has fallen back, the later ones do not wait through the retries. */
export function runModel(kernel: Kernel, wanted: string | undefined, run: ModelRun): RunModel {
  let current: Promise<Model> | undefined;
  async function open(): Promise<Model> {
    refuseLostProfile(kernel, wanted ?? profileFromEnv(kernel.env));
    const model = await openModel(kernel, wanted, run);
    const { fallback } = model;
    return fallback ? { ...model, fallback: async () => takeOver(await fallback()) } : model;
  }
  function takeOver(other: Model): Model {
    current = Promise.resolve(other);
    return other;
  }
  return () => (current ??= open());
}

/** By a script's draft, or else by the call's own context. */
const ofLoneCalls = new WeakMap<object, RunModel>();

/** The model of the run that a call is part of. A call that a host made by itself is a run of its own. */
export function modelFor(kernel: Kernel, context: ToolContext): Promise<Model> {
  const { conversation = "", ask, state, draft } = context;
  const key = draft ?? context;
  const model =
    kernel.running.get(conversation) ?? ofLoneCalls.get(key) ?? runModel(kernel, state.model, { conversation, ask });
  ofLoneCalls.set(key, model);
  return model();
}
