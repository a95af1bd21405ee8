import path from "node:path";
import { clip, fold } from "@lyra/platform";
import { LyraError, say } from "@lyra/tool-schemas";
import { fetchJson, fetchText } from "@lyra/web-research/internal";
import * as z from "zod";
import type { Environment } from "../../kernel/places.ts";
import { type Description, descriptionSchema } from "./convert/description.ts";

const PREFERRED_TYPES = ["q4_k_m", "q8_0", "q4_0"];
// Companions of a model, and models in several parts.
const NOT_A_WHOLE_MODEL = /mmproj|imatrix|-\d{5}-of-\d{5}/i;
const SAFETENSORS = /^model(-\d+-of-\d+)?\.safetensors$/;
const LARGEST_AT_8_BITS = 4e9;

/** A repository, and perhaps a GGUF file in it, by its path or its type. */
export interface HubName {
  repository: string;
  file?: string;
}

/** One model on the hub. `file` is the GGUF file that it is, or becomes. */
export interface HubModel extends Required<HubName> {
  weights: { url: string; bytes: number; sha256: string }[];
  bytes: number;
  /** The size of the finished file. */
  keptBytes: number;
  /** There if the weights must be converted, and then quantised to `type`. */
  conversion?: { description: Description; type: string };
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
  const next = models.length > 0 ? say`It has ${clip(models.join(", "), 400)}.` : say`Name the repository alone.`;
  throw new LyraError("not_found", say`${repository} has no one-file GGUF model "${clip(file, 80)}". ${next}`);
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
  if (!listing) throw new LyraError("failed", say`${hub} did not answer with a list of files. Check HF_ENDPOINT.`);

  const gguf = chooseGguf(
    listing.map((entry) => entry.path),
    name,
  );
  const weights = listing
    .filter((entry) => (gguf ? entry.path === gguf : SAFETENSORS.test(entry.path)))
    .flatMap(({ path, size, lfs }) => (lfs ? { url: urlOf(path), bytes: size, sha256: lfs.oid } : []));
  const unusable = new LyraError(
    "unavailable",
    say`${repository} has no one-file GGUF model, and Lyra converts only SmolLM2 and SmolLM3. Name a GGUF repository, often ${repository}-GGUF.`,
  );
  if (weights.length === 0) throw unusable;
  const bytes = weights.reduce((sum, part) => sum + part.bytes, 0);
  if (gguf) return { repository, weights, bytes, keptBytes: bytes, file: gguf };

  const files = Object.keys(descriptionSchema.shape).map(async (file) => [
    file,
    await fetchJson(urlOf(file), { env, signal }),
  ]);
  const description = descriptionSchema.safeParse(Object.fromEntries(await Promise.all(files))).data;
  if (!description) throw unusable;
  description["tokenizer_config.json"].chat_template ??= await fetchText(urlOf("chat_template.jinja"), { env, signal });
  // Small models lose too much at four bits.
  const [type, bits] = bytes > LARGEST_AT_8_BITS ? ["Q4_K_M", 5] : ["Q8_0", 8.5];
  const file = `${path.posix.basename(repository)}-${type}.gguf`;
  const keptBytes = Math.round((bytes * bits) / 16);
  return { repository, weights, bytes, keptBytes, file, conversion: { description, type } };
}
