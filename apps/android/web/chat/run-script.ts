import { call } from "../api.ts";
import { href } from "../route.ts";

/** Runs a saved script in a new conversation, and shows that. What it would change is still asked about. */
export async function runScript(name: string, input = ""): Promise<void> {
  const id = await call("chat/send", { text: `/${name} ${input}`.trim(), files: [] });
  location.assign(href("chat", id));
}
