import path from "node:path";
import { LyraError } from "@lyra/tool-schemas";
import { clip, fold } from "@lyra/tool-schemas/internal";
import { fetchJson } from "@lyra/web-research/internal";
import * as z from "zod";
import type { Environment } from "../../kernel/places.ts";
import { type Description, descriptionSchema } from "./convert/description.ts";

const PREFERRED_TYPES = ["q4_k_m", "q8_0", "q4_0"];
// Companions of a model, and models in several parts.
const NOT_A_WHOLE_MODEL = /mmproj|imatrix|-\d{5}-of-\d{5}/i;

/** A repository, and perhaps a GGUF file in it, by its path or its type. */
export interface HubName {
  repository: string;
  file?: string;
}

/** One model's weights on the hub. */
export interface HubModel extends Required<HubName> {
  url: string;
  bytes: number;
  sha256: string;
  /** There if the weights must be converted. */
  description?: Description;
}

const listingSchema = z.array(
  z.object({ path: z.string(), size: z.number().default(0), lfs: z.object({ oid: z.string() }).optional() }),
);

export const hubAddress = (env: Environment): string =>
  env.HF_ENDPOINT?.trim().replace(/\/+$/, "") || "https://huggingface.co";

/** Reads `owner/name`, `owner/name:Q8_0`, `owner/name/file.gguf`, or the address of either's page. */
export function parseHubName(typed: string): HubName | undefined {
  const name = typed.replace(/^(https?:\/\/)?(huggingface|hf)\.co\/|\?.*$|\/+$/gi, "");
  const [, repository, file] =
    /^(\w[\w.-]*\/\w[\w.-]*)(?:\/tree\/main|(?::|\/(?:blob|resolve)\/main\/|\/)(.+))?$/.exec(name) ?? [];
  return repository ? { repository, file } : undefined;
}

function chooseGguf(paths: string[], { repository, file }: HubName): string | undefined {
  const models = paths.filter((name) => /\.gguf$/i.test(name) && !NOT_A_WHOLE_MODEL.test(name));
  const matching = (wanted: string): string | undefined =>
    models.find((name) => fold(name) === wanted) ?? models.find((name) => fold(name).split(/[-./]/).at(-2) === wanted);
  const chosen = file ? matching(fold(file)) : (PREFERRED_TYPES.map(matching).find(Boolean) ?? models[0]);
  if (chosen || !file) return chosen;
  const next = models.length > 0 ? `It has ${clip(models.join(", "), 400)}.` : "Name the repository alone.";
  throw new LyraError("not_found", `${repository} has no one-file GGUF model "${clip(file, 80)}". ${next}`);
}

/** Gives nothing if the hub refuses the repository or does not have it. */
export async function findOnHub(env: Environment, name: HubName, signal?: AbortSignal): Promise<HubModel | undefined> {
  const { repository } = name;
  const hub = hubAddress(env);
  const urlOf = (file: string): string =>
    `${hub}/${repository}/resolve/main/${file.split("/").map(encodeURIComponent).join("/")}`;
  const answer = await fetchJson(`${hub}/api/models/${repository}/tree/main?recursive=true`, { env, signal });
  if (answer === undefined) return undefined;
  const listing = listingSchema.safeParse(answer).data;
  if (!listing) throw new LyraError("failed", `${hub} did not answer with a list of files. Check HF_ENDPOINT.`);

  const gguf = chooseGguf(
    listing.map((entry) => entry.path),
    name,
  );
  const weights = listing.find((entry) => entry.path === (gguf ?? "model.safetensors"));
  const unusable = new LyraError(
    "unavailable",
    `${repository} has no one-file GGUF model, and Lyra converts only SmolLM2 models. Name a GGUF repository, often ${repository}-GGUF.`,
  );
  if (!weights?.lfs) throw unusable;
  const found = { repository, url: urlOf(weights.path), bytes: weights.size, sha256: weights.lfs.oid };
  if (gguf) return { ...found, file: gguf };

  const files = Object.keys(descriptionSchema.shape).map(async (file) => [
    file,
    await fetchJson(urlOf(file), { env, signal }),
  ]);
  const description = descriptionSchema.safeParse(Object.fromEntries(await Promise.all(files))).data;
  if (!description) throw unusable;
  return { ...found, file: `${path.posix.basename(repository)}-Q8_0.gguf`, description };
}
