import type { ServerIdentity, TrustOptions } from "@lyra/runtime";
import { APIS, EFFORTS, parseHeaders } from "@lyra/runtime/internal";
import * as z from "zod";
import { type AppHost, procedure } from "./procedure.ts";

const name = z.string().trim().min(1);
const optional = z.string().optional();
const endpoint = {
  api: z.enum(APIS),
  baseUrl: z.url({ protocol: /^https?$/, error: "Start the address with https:// or http://." }),
  apiKey: optional,
};
/** The fingerprints that the owner has been shown, and has accepted. */
const trusted = z.array(z.string());

const trusting = (fingerprints: string[], signal: AbortSignal): TrustOptions => ({
  signal,
  trust: ({ fingerprint }: ServerIdentity) => fingerprints.includes(fingerprint),
});

export function settingsApi({ lyra, tokens }: AppHost) {
  const { models, blocklist } = lyra;
  return {
    "models/list": procedure({}, () => ({ current: models.current(), profiles: models.list() })),
    "models/providers": procedure({}, async () => {
      const ready = await models.discover();
      return models.presets.map((preset) => ({ ...preset, ready: ready.includes(preset) }));
    }),
    "models/offered": procedure(endpoint, (endpoint, signal) => models.offered(endpoint, signal)),
    "models/formats": procedure({}, () => models.formats),
    "models/add": procedure({ provider: name, model: name, ...endpoint }, ({ provider, ...profile }, signal) =>
      models.setUp(provider, profile, signal),
    ),
    "models/edit": procedure(
      {
        name,
        model: optional,
        apiKey: optional,
        reasoning: z.enum(EFFORTS).nullish(),
        temperature: z.number().nullish(),
        headers: optional,
      },
      ({ name, headers = "", ...changes }, signal) =>
        models.edit(name, { ...changes, headers: parseHeaders(headers) }, signal),
    ),
    "models/use": procedure({ name }, ({ name }) => models.use(name)),
    "models/remove": procedure({ name }, ({ name }) => models.remove(name)),

    "accounts/list": procedure({}, async () => (await lyra.accounts()).list()),
    "accounts/add": procedure(
      { id: name, url: name, smtp: optional, password: optional, privateKey: optional, passphrase: optional, trusted },
      async ({ trusted, ...account }, signal) => (await lyra.accounts()).add(account, trusting(trusted, signal)),
    ),
    "accounts/test": procedure({ id: name, trusted }, async ({ id, trusted }, signal) =>
      (await lyra.accounts()).test(id, trusting(trusted, signal)),
    ),
    "accounts/remove": procedure({ id: name }, async ({ id }) => (await lyra.accounts()).remove(id)),

    "mcp/list": procedure({}, async () => (await lyra.mcpServers()).list()),
    "mcp/add": procedure({ name: optional, server: name }, async ({ name, server }) => {
      const servers = await lyra.mcpServers();
      const given = /^https?:/i.test(server)
        ? [{ name: name ?? URL.parse(server)?.hostname ?? "", url: server }]
        : servers.parse(server, name);
      for (const checked of given.map(servers.check)) await servers.add(checked);
    }),
    "mcp/test": procedure({ name }, async ({ name }, signal) => (await lyra.mcpServers()).test(name, { signal })),
    "mcp/remove": procedure({ name }, async ({ name }) => (await lyra.mcpServers()).remove(name)),

    "blocklist/list": procedure({}, () => blocklist.list()),
    "blocklist/add": procedure({ sites: name }, ({ sites }) => blocklist.add(sites.split(/[\s,，]+/).filter(Boolean))),
    "blocklist/remove": procedure({ site: name }, ({ site }) => blocklist.remove([site])),

    doctor: procedure({}, () => Array.fromAsync(lyra.doctor())),
    "token/renew": procedure({}, () => tokens.renew()),
  };
}
