import type { Core } from "./core.ts";

/** Shows an Android notification where Termux:API works, and does nothing elsewhere. Gives a way to take it back. */
export async function notify(core: Core, id: string, title: string, text: string): Promise<() => Promise<unknown>> {
  const { removeNotification, showNotification } = await import("@lyra/command-channels");
  const env = core.agentEnv();
  const shown = await showNotification({ id: `lyra-${id}`, title, text }, env);
  return async () => shown && removeNotification(`lyra-${id}`, env);
}
