import { type Progress, reasonFor, told, type Words } from "@lyra/tool-schemas";
import * as z from "zod";
import { type AppHost, procedure } from "./procedure.ts";

/** Setting up a model on the device takes minutes, so like a run it belongs to the server, and the page looks in. */
export function localModelApi({ lyra, runs }: AppHost) {
  let state: { progress?: Progress; error?: string; words?: Words } = {};
  let stop = new AbortController();

  async function setUp(source: string, closing: AbortSignal): Promise<void> {
    stop = new AbortController();
    state = { progress: {} };
    const signal = AbortSignal.any([stop.signal, closing]);
    function onProgress(progress: Progress): void {
      state = { progress };
    }
    try {
      const local = await lyra.localModels();
      if ((await local.plan(source, signal)).install) await local.install({ signal, onProgress });
      await local.setUp(source, { signal, onProgress });
      state = {};
    } catch (error) {
      const { message, words } = told(reasonFor(error));
      state = signal.aborted ? {} : { error: message, words };
    }
  }

  return {
    "local/plan": procedure({}, async (_, signal) => (await lyra.localModels()).plan(undefined, signal)),
    "local/start": procedure({ source: z.string().min(1) }, ({ source }) => {
      if (!state.progress) void runs.during((closing) => setUp(source, closing));
    }),
    "local/state": procedure({}, () => state),
    "local/stop": procedure({}, () => stop.abort()),
  };
}
