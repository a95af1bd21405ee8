import type { Prompt } from "@lyra/agent-core";
import type { FileAccess, ToolResult } from "@lyra/tool-schemas";
import { createGlobalAccess } from "@lyra/workspace-fs";
import type { Kernel } from "../kernel/kernel.ts";
import type { ToolCallOptions } from "../kernel/policy.ts";
import { type Phrases, storePhrases } from "../kernel/store/phrases.ts";
import { act, look } from "./act.ts";
import { type AttachedFile, attach } from "./attach.ts";
import { type FolderEntry, type FolderOrder, listFolder } from "./list-folder.ts";
import { upload } from "./upload.ts";

/** What the person does by hand in a host, which the switches on the agent's tools do not limit. */
export interface Owner {
  /**
   * One `safe` call, confined as ever, but whatever its switch says and with no audit row. Never throws. With
   * `waiting`, the id of a script's call that waits for its yes, it sees the files as that would leave them.
   */
  look(tool: string, args: unknown, waiting?: string): Promise<ToolResult>;
  /**
   * One call in the owner's name, audited, whatever its switch says. Never throws. It is approved already, unless
   * `asking` says how to show the plan first.
   */
  act(tool: string, args: unknown, asking?: ToolCallOptions): Promise<ToolResult>;
  /** Shared storage, confined as it is for the `global` tools. */
  sharedFiles(): FileAccess;
  /** All that is in a folder of the workspace, as `look` would list it. By name, folders come first. */
  list(folder: string, sort?: FolderOrder): Promise<FolderEntry[]>;
  /** Saves a file in a folder of the workspace (`Attachments`), never over another, and gives its path. It is audited. */
  upload(name: string, content: Uint8Array | { file: string }, folder?: string): Promise<string>;
  /** A message with its files. One from outside the workspace is private data. Throws if one cannot be attached. */
  attach(content: string, files: AttachedFile[], options?: ToolCallOptions): Promise<Exclude<Prompt, string>>;
  /** Translations of the `say` phrases, for every process's notifications from now on. With none they are English. */
  setPhrases(phrases?: Phrases): void;
}

export function openOwner(kernel: Kernel): Owner {
  return {
    look: (...call) => look(kernel, ...call),
    act: (tool, args, asking) => act(kernel, tool, args, asking),
    sharedFiles: () => createGlobalAccess(kernel.scopes.global()),
    list: (folder, sort) => listFolder(kernel, folder, sort),
    upload: (name, content, folder) => upload(kernel, name, content, folder),
    attach: (content, files, options) => attach(kernel, content, files, options),
    setPhrases: (phrases) => storePhrases(kernel.database(), phrases),
  };
}
