// What the audit log says of each change that the owner makes through the public object. A summary names the thing
// that changed, and never holds a secret or the text of a memory or a conversation.
import { describeGrant } from "@lyra/approval-audit";
import type { Kernel } from "./kernel/kernel.ts";
import type { Lyra } from "./lyra.ts";
import { audited } from "./owner/audited.ts";

/** Any other setting may hold a key, or be a mistyped one that does. */
const LOGGED_VALUES =
  /^(workspace|storageRoot|storageFolders|model|blocklist|browserPath|tools|families|maxSteps|dailyDollars|approvalMinutes|undoMebibytes|wakeLock|automaticBackup|keepVariables)(\.|$)/;

function settingChange(key: string | readonly string[], value: unknown): string {
  const name = [key].flat().join(".");
  if (value === undefined) return `Unset ${name}`;
  if (!LOGGED_VALUES.test(name)) return `Set ${name}`;
  return `Set ${name} to ${typeof value === "string" ? value : JSON.stringify(value)}`;
}

/** A typed URL can hold a password or a token. */
const hostOf = (typed: string): string => URL.parse(typed)?.host || typed.replace(/^.*@|[/?#].*/gs, "");

/** The same Lyra, with every change passing the gate. Schedules, files, undo and backups do so already, by `act`. */
export function withOwnerAudit(kernel: Pick<Kernel, "gate" | "insideAgent">, lyra: Lyra): Lyra {
  return {
    ...audited(kernel, "change_tokens", lyra, {
      mcpToken: (options) => (options?.renew ? "Renew the MCP server's token" : undefined),
    }),
    async appTokens() {
      const tokens = await lyra.appTokens();
      return audited(kernel, "change_tokens", tokens, {
        renew: () => "Withdraw the app's tokens, and make a new one",
        add: (token) => (tokens.accepted().includes(token) ? undefined : "Accept another token for the app"),
      });
    },
    settings: audited(kernel, "change_settings", lyra.settings, {
      set: settingChange,
      setText: settingChange,
      update: () => "Update the settings",
    }),
    tools: audited(kernel, "change_switches", lyra.tools, {
      set: (name, enabled) => `Switch ${enabled ? "on" : "off"} ${name}`,
    }),
    blocklist: audited(kernel, "change_blocklist", lyra.blocklist, {
      add: (sites) => `Block ${sites.map(hostOf).join(", ")}`,
      remove: (sites) => `Unblock ${sites.map(hostOf).join(", ")}`,
    }),
    searchEngines: audited(kernel, "change_settings", lyra.searchEngines, {
      set: (name, value) => `${value === undefined ? "Remove" : "Set up"} the search engine ${name}`,
    }),
    rules: audited(kernel, "revoke_rule", lyra.rules, {
      revoke(id) {
        const rule = lyra.rules.list().find((each) => each.id === id.trim().toLowerCase());
        return rule && `Revoke the rule ${rule.id}: ${describeGrant(rule)}`;
      },
    }),
    memories: audited(kernel, "change_memories", lyra.memories, {
      save: () => "Save a memory",
      update: (id) => `Change the memory ${id}`,
      delete: (id) => `Delete the memory ${id}`,
    }),
    scripts: audited(kernel, "change_scripts", lyra.scripts, {
      remove: (name) => `Remove the script ${name}`,
      addShortcut: (name, kind = "widget") => `Make a ${kind} shortcut for the script ${name}`,
    }),
    history: audited(kernel, "change_conversations", lyra.history, {
      rename: (id) => `Rename the conversation ${id}`,
      delete: (id) => `Delete the conversation ${id}`,
    }),
    models: audited(kernel, "change_models", lyra.models, {
      save: (name, { model, baseUrl }) => `Save the profile ${name}: ${model} at ${hostOf(baseUrl)}`,
      add: (_, { model, baseUrl }) => `Add the model ${model} at ${hostOf(baseUrl)}`,
      setUp: (_, { model, baseUrl }) => `Add the model ${model} at ${hostOf(baseUrl)}`,
      edit: (name, { baseUrl, name: to = name }) =>
        `Change the profile ${name}${baseUrl ? `, at ${hostOf(baseUrl)}` : ""}${to === name ? "" : `, and name it ${to}`}`,
      signIn: (baseUrl) => `Begin a sign-in to ${hostOf(baseUrl)}`,
      use: (name) => `Use the profile ${name}`,
      remove: (name) => `Remove the profile ${name}`,
    }),
    localModels: async () =>
      audited(kernel, "change_models", await lyra.localModels(), {
        install: () => "Install llama.cpp",
        setUp: (source) => `Set up the model ${source} on this device`,
      }),
    skills: async () =>
      audited(kernel, "change_skills", await lyra.skills(), {
        add: (source) => `Add the skills in ${source}`,
        remove: (id) => `Remove the skill ${id}`,
      }),
    accounts: async () =>
      audited(kernel, "change_accounts", await lyra.accounts(), {
        add: ({ id, url }) => `Add the account ${id} at ${hostOf(url)}`,
        edit: ({ id, url }) => `Change the account ${id}, at ${hostOf(url)}`,
        test: (id) => `Test the account ${id}, and keep what was trusted`,
        remove: (id) => `Remove the account ${id}`,
      }),
    mcpServers: async () =>
      audited(kernel, "change_mcp_servers", await lyra.mcpServers(), {
        add: (server) => `Add the MCP server ${server.name}${"url" in server ? ` at ${hostOf(server.url)}` : ""}`,
        edit: (server) => `Change the MCP server ${server.name}${"url" in server ? `, at ${hostOf(server.url)}` : ""}`,
        signIn: (name) => `Begin a sign-in to the MCP server ${name}`,
        remove: (name) => `Remove the MCP server ${name}`,
      }),
    signIns: async () =>
      audited(kernel, "forget_sign_in", await lyra.signIns(), {
        forget: (site) => `Forget the sign-in to ${hostOf(site)}`,
      }),
    service: async () =>
      audited(kernel, "change_service", await lyra.service(), {
        start: () => "Start the background service",
        stop: () => "Stop the background service",
        install: () => "Have Termux start the background service",
        uninstall: () => "Stop Termux from starting the background service",
      }),
    async backup() {
      const backup = await lyra.backup();
      const automatic = audited(kernel, "change_settings", backup.automatic, {
        set: ({ every, folder, account }) => `Back up every ${every} to ${account ? `${account}:` : ""}${folder}`,
        off: () => "Switch off automatic backup",
      });
      return { ...backup, automatic };
    },
  };
}
