import fs from "node:fs";
import type { Adaptations, ModelFacts, ModelMemory } from "@lyra/agent-core/internal";
import type { Core } from "../core.ts";
import { openJsonFile } from "../settings/json-file.ts";
import type { ModelProfile } from "../settings/schema.ts";

// Providers change, so what one refused is tried again after this long.
const LESSON_MS = 7 * 24 * 3_600_000;

interface Note {
  facts?: ModelFacts;
  learned?: { lessons: Adaptations; settings: string; until: number };
}

type ModelAddress = Pick<ModelProfile, "baseUrl" | "model">;

/** What providers have said of their models, and refused. It only saves requests, so no fault of its file matters. */
export interface ModelNotes {
  factsOf(place: ModelAddress): ModelFacts | undefined;
  /** Replaces all that is noted of the model. */
  renew(place: ModelAddress, facts?: ModelFacts): void;
  memoryOf(profile: ModelProfile): ModelMemory;
}

/** Without any password or key that the address holds. */
function keyOf({ baseUrl, model }: ModelAddress): string {
  const url = URL.parse(baseUrl);
  return `${url?.origin}${url?.pathname.replace(/\/$/, "")} ${model}`;
}

export function openNotes({ dataPath }: Pick<Core, "dataPath">): ModelNotes {
  const file = openJsonFile(dataPath("model-notes.json"), 1, ({ models }) => Object(models) as Record<string, Note>);

  function read(): Record<string, Note | undefined> {
    try {
      return file.read();
    } catch {
      return {};
    }
  }

  function write(place: ModelAddress, note: Note): void {
    const notes = Object.entries({ ...read(), [keyOf(place)]: note });
    const live = notes.filter(([, each]) => each?.facts || (each?.learned?.until ?? 0) > Date.now());
    if (live.length === 0 && !read()[keyOf(place)]) return;
    try {
      fs.mkdirSync(dataPath(), { recursive: true, mode: 0o700 });
      file.write({ models: Object.fromEntries(live) });
    } catch {
      // The next process learns it again.
    }
  }

  return {
    factsOf: (place) => read()[keyOf(place)]?.facts,
    renew: (place, facts) => write(place, { facts }),
    memoryOf(profile) {
      const { facts, learned } = read()[keyOf(profile)] ?? {};
      // A value may have been refused where another would not be.
      const settings = JSON.stringify([profile.api, profile.reasoning, profile.temperature, profile.maxOutputTokens]);
      return {
        facts,
        lessons: learned?.settings === settings && learned.until > Date.now() ? learned.lessons : undefined,
        onAdaptation: (lessons) =>
          write(profile, { facts, learned: { lessons, settings, until: Date.now() + LESSON_MS } }),
      };
    },
  };
}
