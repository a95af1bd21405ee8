import { isObject } from "@lyra/platform";
import { LyraError } from "@lyra/tool-schemas";
import { openJsonFile } from "./json-file.ts";
import type { Exclusive } from "./settings.ts";

/** Keys and passwords, by names such as `model:openai`, in a file that only its owner can read. */
export interface Secrets {
  all(): Record<string, string>;
  get(name: string): string | undefined;
  /** Stores several at once. `undefined` removes one. */
  set(changes: Record<string, string | undefined>): void;
}

export function openSecrets(file: string, exclusive: Exclusive): Secrets {
  const json = openJsonFile(file, 1, ({ secrets = {} }) => {
    if (isObject(secrets) && Object.values(secrets).every((value) => typeof value === "string")) {
      return secrets as Record<string, string>;
    }
    throw new LyraError("failed", `In ${file}, "secrets" must map names to text. Mend it, or move it aside.`);
  });
  return {
    all: json.read,
    get: (name) => json.read()[name],
    set: (changes) => exclusive(() => json.write({ secrets: { ...json.read(), ...changes } })),
  };
}
