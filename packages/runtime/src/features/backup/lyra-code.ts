// Reads a backup of the Android app Lyra-Code.
import { Readable } from "node:stream";
import { clip } from "@lyra/platform";
import { parseAccountUrl } from "@lyra/remote-services";
import { say } from "@lyra/tool-schemas";
import { normalizeBlocklistEntry } from "@lyra/web-research";
import * as z from "zod";
import { check, readJson } from "../../kernel/backup/checked.ts";
import { naming } from "../../kernel/backup/difference.ts";
import { jsonFile, type SetFile } from "../../kernel/backup/file-set.ts";
import { type ModelProfile, settingsSchema } from "../../kernel/settings/schema.ts";
import { freeSlug } from "../../kernel/slug.ts";
import { isoTime } from "../../kernel/store/history.ts";
import { SECRET_FIELDS, secretName } from "../accounts/index.ts";
import { LONGEST_MEMORY } from "../memory/index.ts";
import { derivedId } from "./conversation-step.ts";
import type { Contents } from "./format.ts";
import { chatLines, chatsSchema, listOf, text, time } from "./lyra-code-chats.ts";

// Its chats are one JSON value, which has to be read whole.
const LARGEST_CHATS = 256 << 20;

const on = z.boolean().catch(true);
const off = z.boolean().catch(false);
const port = z.coerce.number().int().min(1).max(65_535).optional().catch(undefined);
const server = z.object({
  ...{ id: text, name: text, enabled: on, username: text, password: text, privateKey: text, passphrase: text },
  ...{
    host: text,
    port,
    url: text,
    protocol: text,
    initialPath: text,
    authType: text,
    usePrivateKey: off,
  },
  ...{
    emailAddress: text,
    imapHost: text,
    imapPort: port,
    imapSecurity: text,
    smtpHost: text,
    smtpPort: port,
    smtpSecurity: text,
  },
});
type Server = z.output<typeof server>;

const profile = z.object({
  ...{ id: text, name: text, apiKey: text, baseUrl: text, apiFormat: text, useResponsesApi: off },
  ...{ selectedModel: text, savedModels: listOf(text) },
});
const appSettings = z.looseObject({
  profiles: listOf(profile),
  selectedApiProfileId: text,
  memories: listOf(
    z.object({ id: text, content: text, category: text, enabled: on, createdAt: time, updatedAt: time }),
  ),
  sshServers: listOf(server),
  emailServers: listOf(server),
  webDavServers: listOf(server),
  fileTransferServers: listOf(server),
  mcpServers: listOf(z.object({ name: text })),
  webSearchBlacklist: text,
});
type AppSettings = z.output<typeof appSettings>;
type Found = Pick<Contents, "settings" | "secrets" | "leftOut">;

function addProfiles({ profiles, selectedApiProfileId }: AppSettings, { settings, secrets, leftOut }: Found): void {
  for (const { id, name, apiKey, baseUrl, apiFormat, useResponsesApi, selectedModel, savedModels } of profiles) {
    const model = selectedModel || savedModels[0];
    if (!model || !URL.canParse(baseUrl)) {
      leftOut.push(say`The model profile "${name}", which lacks a model or an address`);
      continue;
    }
    const formats: Record<string, ModelProfile["api"]> = {
      anthropic_messages: "anthropic",
      gemini_generate_content: "gemini",
    };
    const api = formats[apiFormat] ?? (useResponsesApi ? "openai-responses" : "openai-chat");
    // The app's addresses end in the API's version, which these two providers' own libraries add.
    const address = baseUrl.trim().replace(apiFormat in formats ? /(\/v1(beta)?)?\/*$/ : /\/*$/, "");
    const key = freeSlug(name || model, (taken) => Object.hasOwn(settings.models, taken));
    settings.models[key] = { api, baseUrl: address, model };
    if (apiKey.trim()) secrets[`model:${key}`] = apiKey.trim();
    if (id === selectedApiProfileId) settings.model = key;
  }
}

function address(scheme: string, host: string, number: number | undefined, folder = ""): string {
  const name = host.includes(":") && !host.startsWith("[") ? `[${host}]` : host.trim();
  const inside = folder
    .split("/")
    .filter(Boolean)
    .map((part) => `/${encodeURIComponent(part)}`);
  return `${scheme}://${name}${number ? `:${number}` : ""}${inside.join("")}`;
}

function mailAddress(scheme: string, host: string, number: number, security: string): string {
  const plain = ["starttls", "none"].includes(security);
  return address(plain ? scheme : `${scheme}s`, host, number) + (security === "none" ? "?tls=off" : "");
}

const ADDRESSES = {
  sshServers: ({ host, port }) => ({ url: address("ssh", host, port) }),
  webDavServers: ({ url, initialPath }) => ({
    url: url
      .trim()
      .replace(/^http/i, "dav")
      .replace(/\/*$/, address("", "", undefined, initialPath).slice(3)),
  }),
  fileTransferServers: ({ protocol, host, port, initialPath }) => ({
    url: address(protocol || "ftp", host, port, initialPath),
  }),
  emailServers(mail) {
    const url = new URL(mailAddress("imap", mail.imapHost, mail.imapPort ?? 993, mail.imapSecurity));
    if (mail.username && mail.emailAddress && mail.username !== mail.emailAddress)
      url.searchParams.set("from", mail.emailAddress);
    return {
      url: url.href,
      smtp: mail.smtpHost && mailAddress("smtp", mail.smtpHost, mail.smtpPort ?? 465, mail.smtpSecurity),
    };
  },
} satisfies Record<string, (server: Server) => { url: string; smtp?: string }>;

/** The app's backup has no host keys, so each account waits for `lyra accounts test`. */
function addAccounts(app: AppSettings, { settings, secrets, leftOut }: Found): void {
  for (const kind of Object.keys(ADDRESSES) as (keyof typeof ADDRESSES)[]) {
    for (const server of app[kind]) {
      const name = server.name || server.host || server.emailAddress || kind;
      if (!server.enabled) {
        leftOut.push(say`The account "${name}", which was switched off`);
        continue;
      }
      try {
        const { url, smtp }: { url: string; smtp?: string } = ADDRESSES[kind](server);
        const main = parseAccountUrl(url, server.username || server.emailAddress);
        const id = freeSlug(name, (taken) => Object.hasOwn(settings.accounts, taken));
        settings.accounts[id] = { url: main.url, ...(smtp && { smtp: parseAccountUrl(smtp).url }), unverified: true };
        const usesKey = server.authType === "key" || server.usePrivateKey;
        for (const field of SECRET_FIELDS)
          if (server[field] && (field === "password" || usesKey)) secrets[secretName(id, field)] = server[field];
      } catch {
        leftOut.push(say`The account "${name}", whose address cannot be read`);
      }
    }
  }
}

function addBlocklist({ webSearchBlacklist }: AppSettings, { settings, leftOut }: Found): void {
  for (const entry of webSearchBlacklist.match(/\S+/g) ?? []) {
    try {
      settings.blocklist.push(normalizeBlocklistEntry(entry));
    } catch {
      leftOut.push(say`The blocklist entry "${clip(entry, 80)}", which is not a host`);
    }
  }
}

export async function readLyraCode(files: SetFile[], manifest: Record<string, unknown>): Promise<Contents> {
  const app = check(appSettings, manifest.settings ?? {}, "manifest.json");
  const found: Found = { settings: structuredClone(settingsSchema.parse({})), secrets: {}, leftOut: [] };
  for (const add of [addProfiles, addAccounts, addBlocklist]) add(app, found);

  const chatsFile = files.find(({ name }) => name === "conversations.json");
  const all = chatsFile ? (await readJson(chatsFile, chatsSchema, LARGEST_CHATS)).conversations : [];
  const isChat = ({ mode }: { mode: string }): boolean => mode !== "roleplay" && mode !== "subagent";
  const memories = app.memories.filter(({ content }) => content.trim());

  return {
    ...found,
    kind: "Lyra-Code",
    rules: [],
    files: [
      ...files.filter(({ name }) => name.startsWith("skills/")),
      jsonFile(
        "memories.json",
        memories
          .filter(({ enabled }) => enabled)
          .map(({ id, content, category, createdAt, updatedAt }) => ({
            id: derivedId("lyra-code", id || content),
            content: clip(content.trim(), LONGEST_MEMORY),
            category: clip(category, 40) || "other",
            created: isoTime(createdAt),
            updated: isoTime(updatedAt || createdAt),
          })),
      ),
    ],
    lines: Readable.from(all.filter(isChat).values().flatMap(chatLines)),
    leftOut: [
      ...found.leftOut,
      ...naming(say`Trust in servers. Test each of these accounts`, Object.keys(found.settings.accounts)),
      ...naming(
        say`MCP servers, to add again`,
        app.mcpServers.map(({ name }) => name),
      ),
      ...naming(
        say`Memories that were switched off`,
        memories.filter(({ enabled }) => !enabled).map(({ content }) => clip(content, 40)),
      ),
      ...naming(
        say`Role-play and sub-agent chats`,
        all.filter((chat) => !isChat(chat)).map(({ title }) => clip(title, 40)),
      ),
      "The app's prompts, sub-agents, projects, appearance, root and shell access, its own servers, and attachments other than text and pictures",
    ],
  };
}
