import path from "node:path";
import { openLyra } from "@lyra/runtime";
import type { Env } from "../sandbox.ts";

/** The variables that name a model on this device, which is kept in the person's own data folder. */
export async function localVariables(wanted?: string): Promise<Env> {
  const lyra = openLyra();
  try {
    const local = await lyra.localModels();
    const { source, download, install } = await local.plan(wanted);
    if (install) throw new Error(`llama.cpp is missing. Install it with: ${install}`);
    if (download) console.error(`Downloading ${download.from}`);
    const chosen = lyra.models.current((await local.setUp(source, { use: false })).profile);
    const PATH = [process.env.PATH, path.join(lyra.places().data, "llama.cpp/bin")].join(path.delimiter);
    const forServer = Object.entries(process.env).filter(([name]) => name.startsWith("LLAMA_ARG_"));
    return { ...Object.fromEntries(forServer), LYRA_BASE_URL: chosen?.baseUrl, LYRA_MODEL: chosen?.model, PATH };
  } finally {
    await lyra.close();
  }
}
