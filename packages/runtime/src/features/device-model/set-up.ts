import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { clip } from "@lyra/platform";
import { LyraError, say } from "@lyra/tool-schemas";
import type { Kernel } from "../../kernel/kernel.ts";
import { chooseModel, fileOf } from "../../kernel/models/choose.ts";
import { candidatesFor } from "./candidates.ts";
import { GGUF_MAGIC } from "./convert/gguf.ts";
import { downloadModel, requireRoom } from "./download.ts";
import { findOnHub, type HubModel, hubAddress, parseHubName } from "./hub.ts";
import { installCommand, installNote, installServer } from "./install.ts";
import { findQuantizer, findServer, type WorkOptions } from "./program.ts";
import { createRunner } from "./runner.ts";

/** What it takes to run a model on this device. With neither `install` nor `download`, there is nothing to ask. */
export interface LocalPlan {
  /** The model's name, and so its profile's. */
  model: string;
  /** Names exactly this model, for `setUp`. */
  source: string;
  /** The command that installs llama.cpp, if that is missing. */
  install?: string;
  /** What that costs, where it is slow to run or gives a slow program. */
  installNote?: string;
  /** `keptBytes` is less than `bytes` where the weights are converted. */
  download?: { from: string; bytes: number; keptBytes: number };
  /** Better models that the hub refused. Tell the person. */
  refused: string[];
}

/** Sets up a model on this device: show the `plan`, and on a yes `install` if need be, then `setUp`. */
export interface LocalModels {
  /**
   * Looks, and changes nothing. `wanted` is a profile, a GGUF file or a Hugging Face name. By default it is the model
   * that is already set up, or else the best one that fits the memory and can be had.
   */
  plan(wanted?: string, signal?: AbortSignal): Promise<LocalPlan>;
  /** Runs the plan's `install` command. */
  install(options?: WorkOptions): Promise<void>;
  /** Downloads the model if need be, loads it and saves its profile, which is made active unless `use` is false. */
  setUp(source: string, options?: WorkOptions & { use?: boolean }): Promise<{ profile: string }>;
}

type Found = Pick<LocalPlan, "model" | "source"> & { file: string; hub?: HubModel };

function onDisk(file: string): Found {
  const start = Buffer.alloc(GGUF_MAGIC.length);
  const descriptor = fs.openSync(file, "r");
  fs.readSync(descriptor, start);
  fs.closeSync(descriptor);
  if (start.toString() === GGUF_MAGIC) return { model: path.parse(file).name, source: file, file };
  throw new LyraError("bad_arguments", say`${file} is not a GGUF model. Name a .gguf file, or download it again.`);
}

const isFile = (file: string): boolean => fs.existsSync(file) && fs.statSync(file).isFile();

export function openLocalModels(core: Kernel): LocalModels {
  const { env, settings } = core;

  /** The stored profiles whose file is still there, the active one first. */
  function stored(): Found[] {
    const { models, model: active } = settings.read();
    return Object.entries(models)
      .toSorted(([a], [b]) => Number(b === active) - Number(a === active))
      .flatMap(([model, profile]) => {
        const file = fileOf(profile);
        return file && isFile(file) ? [{ model, source: model, file }] : [];
      });
  }

  async function find(wanted: string, signal?: AbortSignal): Promise<Found | undefined> {
    const profile = stored().find(({ model }) => model === wanted);
    if (profile) return profile;
    const typedFile = path.resolve(wanted.replace(/^~(?=\/)/, () => core.places().home));
    if (isFile(typedFile)) return onDisk(typedFile);
    const name = parseHubName(wanted);
    if (!name || /\.gguf$/i.test(name.repository)) {
      throw new LyraError(
        "not_found",
        say`There is no model file "${clip(wanted, 200)}". Name a GGUF file, or a Hugging Face model as owner/name.`,
      );
    }
    const folder = core.dataPath("models", name.repository);
    // What was downloaded before needs no network.
    const kept = name.file ? undefined : stored().find(({ file }) => path.dirname(file) === folder);
    const hub = kept ? undefined : await findOnHub(env, name, signal);
    if (!hub) return kept;
    const file = path.join(folder, path.basename(hub.file));
    if (isFile(file)) return onDisk(file);
    requireRoom(hub, file);
    const source = hub.conversion ? hub.repository : `${hub.repository}/${hub.file}`;
    return { model: path.parse(file).name, source, file, hub };
  }

  async function findFirst(names: string[], signal?: AbortSignal): Promise<Found & Pick<LocalPlan, "refused">> {
    for (const [index, name] of names.entries()) {
      const found = await find(name, signal);
      if (found) return { ...found, refused: names.slice(0, index) };
    }
    throw new LyraError(
      "not_found",
      say`${hubAddress(env)} does not serve ${names.join(", ")}. Check the name, set HF_ENDPOINT to a mirror, or download a GGUF file and name that.`,
    );
  }

  return {
    async plan(wanted, signal) {
      const install = findServer(core) ? undefined : installCommand(core);
      const named = wanted?.trim() || stored()[0]?.model;
      const { model, source, hub, refused } = await findFirst(named ? [named] : candidatesFor(), signal);
      const download = hub && {
        from: `${hubAddress(env)}/${hub.repository}`,
        bytes: hub.bytes,
        keptBytes: hub.keptBytes,
      };
      return { model, source, install, installNote: install && installNote(core), download, refused };
    },
    async install(options = {}) {
      core.requireOwner("install llama.cpp");
      await installServer(core, options);
    },
    async setUp(source, { use = true, ...work } = {}) {
      const { model, file, hub } = await findFirst([source], work.signal);
      if (hub) {
        core.requireOwner("download a model");
        await downloadModel({ env, quantizer: () => findQuantizer(core) }, hub, file, work);
      }
      const known = stored().find((profile) => profile.file === file)?.model;
      const name = known ?? model;
      const { models, model: active } = settings.read();
      const profile = (known && models[known]) || { api: "openai-chat", baseUrl: pathToFileURL(file).href, model };
      work.onProgress?.({ message: "Loading" });
      await core.shared(createRunner)(profile, file);
      const activate = active !== name && (use || (active === undefined && !chooseModel(core)));
      if (!known || activate) {
        settings.update((now) => ({ models: { ...now.models, [name]: profile }, model: activate ? name : now.model }));
      }
      return { profile: name };
    },
  };
}
