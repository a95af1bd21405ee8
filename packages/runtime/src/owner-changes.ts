// What the audit log says of each change that the owner makes through the public object. A summary names the thing
// that changed, and never holds a secret or the text of a memory or a conversation.
import { escapeLine } from "@lyra/platform";
import { grantWords, mapContent, say, type Words } from "@lyra/tool-schemas";
import type { Kernel } from "./kernel/kernel.ts";
import type { Lyra } from "./lyra.ts";
import { audited } from "./owner/audited.ts";

/** Any other setting may hold a key, or be a mistyped one that does. */
const LOGGED_VALUES =
  /^(workspace|storageRoot|storageFolders|model|blocklist|browserPath|tools|families|maxSteps|dailyDollars|approvalMinutes|undoMebibytes|wakeLock|automaticBackup|keepVariables)(\.|$)/;

function settingChange(key: string | readonly string[], value: unknown): Words {
  const name = [key].flat().join(".");
  if (value === undefined) return say`Unset ${name}`;
  if (!LOGGED_VALUES.test(name)) return say`Set ${name}`;
  return say`Set ${name} to ${typeof value === "string" ? value : JSON.stringify(value)}`;
}

/** A typed URL can hold a password or a token. */
const hostOf = (typed: string): string => URL.parse(typed)?.host || typed.replace(/^.*@|[/?#].*/gs, "");

/** The same Lyra, with every change passing the gate. Schedules, files, undo and backups do so already, by `act`. */
export function withOwnerAudit(kernel: Pick<Kernel, "gate" | "insideAgent">, lyra: Lyra): Lyra {
  return {
    ...audited(kernel, "change_tokens", lyra, {
      mcpToken: (options) => (options?.renew ? say`Renew the MCP server's token` : undefined),
    }),
    async appTokens() {
      const tokens = await lyra.appTokens();
      return audited(kernel, "change_tokens", tokens, {
        renew: () => say`Withdraw the app's tokens, and make a new one`,
        add: (token) => (tokens.accepted().includes(token) ? undefined : say`Accept another token for the app`),
      });
    },
    settings: audited(kernel, "change_settings", lyra.settings, {
      set: settingChange,
      setText: settingChange,
      update: () => say`Update the settings`,
    }),
    tools: audited(kernel, "change_switches", lyra.tools, {
      set: (name, enabled) => (enabled ? say`Switch on ${name}` : say`Switch off ${name}`),
    }),
    blocklist: audited(kernel, "change_blocklist", lyra.blocklist, {
      add: (sites) => say`Block ${sites.map(hostOf).join(", ")}`,
      remove: (sites) => say`Unblock ${sites.map(hostOf).join(", ")}`,
    }),
    searchEngines: audited(kernel, "change_settings", lyra.searchEngines, {
      set: (name, value) =>
        value === undefined ? say`Remove the search engine ${name}` : say`Set up the search engine ${name}`,
    }),
    rules: audited(kernel, "revoke_rule", lyra.rules, {
      revoke(id) {
        const rule = lyra.rules.list().find((each) => each.id === id.trim().toLowerCase());
        return rule && say`Revoke the rule ${rule.id}: ${mapContent(grantWords(rule), escapeLine)}`;
      },
    }),
    memories: audited(kernel, "change_memories", lyra.memories, {
      save: () => say`Save a memory`,
      update: (id) => say`Change the memory ${id}`,
      delete: (id) => say`Delete the memory ${id}`,
    }),
    scripts: audited(kernel, "change_scripts", lyra.scripts, {
      remove: (name) => say`Remove the script ${name}`,
      addShortcut: (name, kind = "widget") => say`Make a ${kind} shortcut for the script ${name}`,
    }),
    history: audited(kernel, "change_conversations", lyra.history, {
      rename: (id) => say`Rename the conversation ${id}`,
      delete: (id) => say`Delete the conversation ${id}`,
    }),
    models: audited(kernel, "change_models", lyra.models, {
      save: (name, { model, baseUrl }) => say`Save the profile ${name}: ${model} at ${hostOf(baseUrl)}`,
      add: (_, { model, baseUrl }) => say`Add the model ${model} at ${hostOf(baseUrl)}`,
      setUp: (_, { model, baseUrl }) => say`Add the model ${model} at ${hostOf(baseUrl)}`,
      edit: (name, { baseUrl, name: to = name }) =>
        say`Change the profile ${name}${baseUrl ? say`, at ${hostOf(baseUrl)}` : ""}${to === name ? "" : say`, and name it ${to}`}`,
      signIn: (baseUrl) => say`Begin a sign-in to ${hostOf(baseUrl)}`,
      use: (name) => say`Use the profile ${name}`,
      remove: (name) => say`Remove the profile ${name}`,
    }),
    localModels: async () =>
      audited(kernel, "change_models", await lyra.localModels(), {
        install: () => say`Install llama.cpp`,
        setUp: (source) => say`Set up the model ${source} on this device`,
      }),
    skills: async () =>
      audited(kernel, "change_skills", await lyra.skills(), {
        add: (source) => say`Add the skills in ${source}`,
        remove: (id) => say`Remove the skill ${id}`,
      }),
    accounts: async () =>
      audited(kernel, "change_accounts", await lyra.accounts(), {
        add: ({ id, url }) => say`Add the account ${id} at ${hostOf(url)}`,
        edit: ({ id, url }) => say`Change the account ${id}, at ${hostOf(url)}`,
        test: (id) => say`Test the account ${id}, and keep what was trusted`,
        remove: (id) => say`Remove the account ${id}`,
      }),
    mcpServers: async () =>
      audited(kernel, "change_mcp_servers", await lyra.mcpServers(), {
        add: (server) => say`Add the MCP server ${server.name}${"url" in server ? say` at ${hostOf(server.url)}` : ""}`,
        edit: (server) =>
          say`Change the MCP server ${server.name}${"url" in server ? say`, at ${hostOf(server.url)}` : ""}`,
        signIn: (name) => say`Begin a sign-in to the MCP server ${name}`,
        remove: (name) => say`Remove the MCP server ${name}`,
      }),
    signIns: async () =>
      audited(kernel, "forget_sign_in", await lyra.signIns(), {
        forget: (site) => say`Forget the sign-in to ${hostOf(site)}`,
      }),
    service: async () =>
      audited(kernel, "change_service", await lyra.service(), {
        start: () => say`Start the background service`,
        stop: () => say`Stop the background service`,
        install: () => say`Have Termux start the background service`,
        uninstall: () => say`Stop Termux from starting the background service`,
      }),
    async backup() {
      const backup = await lyra.backup();
      const automatic = audited(kernel, "change_settings", backup.automatic, {
        set({ every, folder, account }) {
          const place = account ? `${account}:${folder}` : folder;
          return every === "week" ? say`Back up every week to ${place}` : say`Back up every day to ${place}`;
        },
        off: () => say`Switch off automatic backup`,
      });
      return { ...backup, automatic };
    },
  };
}
