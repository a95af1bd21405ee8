import type { Family, FileAccess, Media, StepLog, Text, Tool, ToolContext } from "@lyra/tool-schemas";
import type { ScriptStore } from "./store.ts";

/** What scripts need to know of the gate that they are put behind. Their calls go through `context.call`. */
export interface ToolCatalogue {
  families(): Family[];
  tools(family: string): Promise<{ tool: Tool; enabled: boolean }[]>;
  find(name: string): Promise<{ tool: Tool } | undefined>;
}

/** One request with no tools. `attachments` and `media` are data, and never the person speaking. */
export interface ModelQuestion {
  system: string;
  prompt: string;
  attachments: { name: string; text: string }[];
  media: Media[];
}

export interface ModelAnswer {
  text: string;
  /** What the person should know of how it was got. */
  warning?: Text;
}

export interface ScriptToolOptions {
  gate(): ToolCatalogue;
  /** Opens the draft. */
  files: Pick<FileAccess, "openDraft">;
  /** Hears what a script did that its undo cannot take back. */
  undo?: Pick<StepLog, "leave">;
  /** Without it there is no `manage_scripts`. */
  store?: ScriptStore;
  /** Without it there is no `ask_model`. Throwing `blocked` ends the script, which cannot catch that. */
  askModel?(question: ModelQuestion, context: ToolContext): Promise<ModelAnswer>;
}
