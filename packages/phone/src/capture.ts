import fs from "node:fs/promises";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { clip, codeOf } from "@lyra/platform";
import {
  defineTool,
  type FileAccess,
  LyraError,
  type Plan,
  type Staging,
  type StagingTarget,
  say,
  type Tool,
  type Words,
} from "@lyra/tool-schemas";
import type * as schemas from "@lyra/tool-schemas/phone";
import type { Termux } from "./termux.ts";

const RECORDER = "termux-microphone-record";
const ENCODERS: Record<string, string> = { ".m4a": "aac", ".ogg": "opus", ".opus": "opus", ".3gp": "amr_wb" };

interface Capture {
  sensor: "camera" | "microphone";
  summary: Words;
  staging: Staging;
  target: StagingTarget;
  /** Has Termux:API write `file`. */
  make(file: string): Promise<void>;
}

const sizeOf = (file: string): Promise<number> =>
  fs.stat(file).then(
    ({ size }) => size,
    () => 0,
  );

function capture(termux: Termux, { sensor, summary, staging, target, make }: Capture): Promise<Plan> {
  const result = { path: target.shown, bytes: 0 };
  async function fill(temporary: string): Promise<void> {
    // Not at the target: the scripts split a path at its spaces, and leave an empty file when they fail.
    const folder = await fs.mkdtemp(path.join(termux.env().TMPDIR ?? os.tmpdir(), "lyra-"));
    const ending = path.extname(target.shown).toLowerCase();
    const file = path.join(folder, `capture${ending.replace(/[^.\w]/g, "")}`);
    try {
      await make(file);
      result.bytes = await sizeOf(file);
      if (result.bytes > 0) return await fs.copyFile(file, temporary);
    } finally {
      await fs.rm(folder, { recursive: true, force: true });
    }
    const next =
      "Another app may be using it, or Android keeps it from apps in the background. Open Termux and try again.";
    throw new LyraError("failed", `The ${sensor} gave nothing. ${next}`);
  }
  staging.write(target, fill);
  return staging.plan({
    risk: "destructive",
    summary: target.replaces
      ? say`${summary}, and replace ${target.shown}`
      : say`${summary}, and save it as ${target.shown}`,
    effects: [{ action: "use", resource: sensor }],
    readsPrivate: true,
    result,
  });
}

export function takePhoto(termux: Termux, files: FileAccess, schema: typeof schemas.globalTakePhoto): Tool {
  return defineTool({ ...schema, ...termux.needs("termux-camera-photo") }, async (args, context) => {
    const { camera = "back" } = args;
    const staging = await files.stage(context);
    const target = staging.target(args.path);
    if (!/\.jpe?g$/i.test(target.shown)) throw new LyraError("bad_arguments", "A photo is a JPEG. End path with .jpg.");
    const id = typeof camera === "number" ? camera : Number(camera === "front");
    const summary = say`Take a photo with ${[say`the back camera`, say`the front camera`][id] ?? say`camera ${id}`}`;
    const make = (file: string): Promise<void> =>
      termux.act(["termux-camera-photo", "-c", String(id), file], { signal: context.signal, seconds: 25 });
    return capture(termux, { sensor: "camera", summary, staging, target, make });
  });
}

/** The recorder returns at once and records on, so it is stopped here on every path, a cancel included. */
async function record(termux: Termux, flags: string[], seconds: number, signal: AbortSignal): Promise<void> {
  const stop = (): Promise<unknown> => termux.text([RECORDER, "-q"], { seconds: 10 }).catch(() => undefined);
  const said = await termux.text([RECORDER, ...flags, "-l", String(seconds)], { signal }).catch(async (error) => {
    if (codeOf(error) !== "unavailable") await stop();
    throw error;
  });
  if (said.includes("already in progress")) {
    throw new LyraError("conflict", say`Another recording is running. Wait for it, or end it with: ${RECORDER} -q`);
  }
  try {
    if (said.startsWith("Recording started")) return await sleep(seconds * 1000, undefined, { signal });
    const next = "Another app may be using the microphone. Open Termux and try again.";
    throw new LyraError("failed", `The recording did not start (${clip(said.trim(), 200) || "no answer"}). ${next}`);
  } finally {
    await stop();
  }
}

export function recordAudio(termux: Termux, files: FileAccess, schema: typeof schemas.globalRecordAudio): Tool {
  return defineTool({ ...schema, ...termux.needs(RECORDER) }, async (args, context) => {
    const staging = await files.stage(context);
    const target = staging.target(args.path);
    const encoder = ENCODERS[path.extname(target.shown).toLowerCase()];
    if (!encoder)
      throw new LyraError("bad_arguments", "Android cannot record that format. End path with .m4a, .ogg or .3gp.");
    const make = async (file: string): Promise<void> => {
      await record(termux, ["-f", file, "-e", encoder], args.seconds, context.signal);
      // The file is closed a moment after the answer, and does not play without its last part.
      for (let size = -1, tries = 0; size !== (await sizeOf(file)) && tries < 10; tries++) {
        size = await sizeOf(file);
        await sleep(700);
      }
    };
    const summary = say`Record the microphone for ${args.seconds} s`;
    return capture(termux, { sensor: "microphone", summary, staging, target, make });
  });
}
